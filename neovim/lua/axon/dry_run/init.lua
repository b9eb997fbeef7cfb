-- The live dry run: reads the panel, asks the server, shows the answer. There is one at a time.
local details = require("axon.dry_run.details")
local marks = require("axon.dry_run.marks")
local panel = require("axon.dry_run.panel")
local server = require("axon.server")
local verdict = require("axon.dry_run.verdict")

local M = {}

local PAUSE_MS = 80
local SLOW_MS = 1500

---@type {buf: integer, selection: table, needs: string[]?, bookmark: table, also: string[]?}?
local trial
local timer, slow_timer = assert(vim.uv.new_timer()), assert(vim.uv.new_timer())
local cancel = function() end
local edits = 0

--- The field that the candidate fills, and those left for the details. A stack may judge only inputs.
local function divide(needs)
  local main = vim.list_contains(needs, "input") and not vim.list_contains(needs, "output") and "input" or "output"
  return main, vim.tbl_filter(function(field)
    return field ~= main
  end, needs)
end

--- The case as typed, and where its judged texts stand.
local function read_draft()
  local main, others = divide(trial.needs or {})
  local case, entries, fault = details.read(panel.buffer("details"), others)
  local buf = panel.buffer("candidate")
  local candidate = { buf = buf, row = 0, margins = {}, lines = vim.api.nvim_buf_get_lines(buf, 0, -1, true) }
  local text = table.concat(candidate.lines, "\n")
  case[main] = text ~= "" and text or nil
  case = vim.tbl_extend("error", case, trial.selection)
  return { case = case, main = main, candidate = candidate, entries = entries, fault = fault }
end

--- A preview of the draft, asked for again if the stack has been renamed, or reads other fields than were sent.
---@param done fun(preview: table, draft: table)
local function judge(done)
  local asked, needs_sent, draft = trial, trial.needs, read_draft()
  local stop_inner = function() end
  local argument = { case = draft.case, bookmark = trial.bookmark, also = trial.also }
  local stop = server.call(trial.buf, "preview", argument, function(failure, preview)
    preview = preview or { stack = {}, needs = {}, refusal = failure }
    local is_renamed = preview.selection and not vim.deep_equal(preview.selection, asked.selection)
    asked.selection, asked.bookmark = preview.selection or asked.selection, preview.bookmark or asked.bookmark
    -- A broken anchor needs nothing, but the lines for it should not come and go as it is typed.
    if asked == trial and #preview.needs > 0 and not vim.deep_equal(preview.needs, needs_sent) then
      trial.needs = preview.needs
      local buf = panel.buffer("details")
      details.ask_for(buf, select(2, divide(trial.needs)))
      panel.show_details(not details.is_empty(buf))
      stop_inner = judge(done)
    elseif asked == trial and is_renamed then
      stop_inner = judge(done)
    elseif #preview.stack > 0 and draft.fault then
      done({ stack = preview.stack, host = preview.host, refusal = draft.fault }, draft)
    elseif #preview.stack > 0 and not (draft.case.output or draft.case.input) then
      local prompt = ("Type or paste the %s to judge."):format(draft.main)
      done({ stack = preview.stack, host = preview.host, prompt = prompt }, draft)
    else
      done(preview, draft)
    end
  end)
  return function()
    stop()
    stop_inner()
  end
end

local function show(preview, draft)
  marks.clear(panel.buffer("candidate"))
  marks.clear(panel.buffer("details"))
  if preview.result then
    marks.locate(preview)
    marks.show(preview, draft.candidate, draft.main)
    for _, entry in ipairs(draft.entries) do
      marks.show(preview, entry, entry.key == "input" and "input" or "output")
    end
  end
  verdict.show(panel.buffer("verdict"), preview)
end

--- Or the last text's verdict would pass for this one's, as long as a host file takes.
local function admit_slowness()
  if panel.is_open() then
    show({ stack = {}, prompt = "Judging…" })
  end
end

local function update()
  cancel()
  slow_timer:stop()
  if not (trial and panel.is_open()) then
    return
  end
  local edits_when_asked = edits
  local is_answered = false
  slow_timer:start(
    SLOW_MS,
    0,
    vim.schedule_wrap(function()
      return is_answered or admit_slowness()
    end)
  )
  cancel = judge(function(preview, draft)
    is_answered = true
    -- An answer about text that has since changed would mark the wrong bytes. Another is on its way.
    if edits == edits_when_asked and panel.is_open() then
      details.annotate(panel.buffer("details"), select(2, divide(trial.needs or {})))
      show(preview, draft)
    end
  end)
end

local function update_soon()
  timer:start(PAUSE_MS, 0, vim.schedule_wrap(update))
end

panel.on_edit = function()
  edits = edits + 1
  update_soon()
end

local group = vim.api.nvim_create_augroup("axon.dry_run", {})
-- Evidence is read from disk, so a write here or in another program may change the verdict.
vim.api.nvim_create_autocmd({ "BufWritePost", "FocusGained" }, { group = group, callback = update_soon })
vim.api.nvim_create_autocmd("User", { group = group, pattern = "AxonHostChanged", callback = update_soon })
vim.api.nvim_create_autocmd({ "LspNotify", "LspAttach", "LspDetach" }, {
  group = group,
  callback = function(event)
    local client, method = vim.lsp.get_client_by_id(event.data.client_id), event.data.method
    if (not client or client.name == "axon") and (not method or vim.startswith(method, "textDocument/did")) then
      update_soon()
    end
  end,
})

---@param buf integer the AXON file
---@param selection table the fields of a case that choose the stack
---@param text string[]? replaces the candidate, as one change that `u` undoes
---@param also string[]? fields that count whether or not the stack needs them
function M.open(buf, selection, text, also)
  if not panel.open(buf) then
    return server.warn("there is no room for the dry run. Close a window and try again.")
  end
  trial = { buf = buf, selection = selection, bookmark = {}, also = also }
  if text then
    vim.api.nvim_buf_set_lines(panel.buffer("candidate"), 0, -1, true, text)
  end
  show({ stack = {}, prompt = "Judging…" })
  update()
end

--- Puts a line of a log in place of what was typed, as one change to each buffer.
function M.open_case(buf, selection, case)
  server.call(buf, "preview", { case = selection }, function(_, preview)
    local main = divide(preview and preview.needs or {})
    local others = vim.deepcopy(case)
    others[main] = nil
    details.write(panel.buffer("details"), others)
    -- A rule may draw on a field that it does not need, as one does on the question that was asked.
    local also = vim.tbl_filter(function(field)
      return field ~= "output"
    end, vim.tbl_keys(case))
    M.open(buf, selection, vim.split(case[main] or "", "\n"), also)
  end)
end

--- The stack of the last dry run, if that was of `buf`.
function M.selection_in(buf)
  return trial and trial.buf == buf and trial.selection or nil
end

--- Calls `use` with the case as it stands, if that has a verdict; otherwise says why not.
---@param use fun(buf: integer, case: table, expectations: {label: string, expect: any}[])
function M.with_case(use)
  if not trial then
    return server.warn("there is no dry run to save. Start one with :AxonDryRun.")
  end
  local buf = trial.buf
  judge(function(preview, draft)
    if preview.result then
      use(buf, draft.case, preview.expectations)
    else
      server.warn("not saved. " .. (preview.refusal or preview.prompt))
    end
  end)
end

return M
