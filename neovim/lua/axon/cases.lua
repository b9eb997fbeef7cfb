-- :AxonTest and :AxonSaveCase.
local server = require("axon.server")

local M = {}

local TITLE = "AXON cases"
local NAME_LENGTH = 50
local PATIENCE_MS = 5000

local function file_name(uri)
  return vim.fs.basename(vim.uri_to_fname(uri))
end

local function failures(report)
  local items = {}
  local function add(place, text)
    table.insert(items, { filename = vim.uri_to_fname(place.uri), lnum = place.line + 1, type = "E", text = text })
  end
  for _, fault in ipairs(report.errors) do
    add(fault, fault.message)
  end
  for _, case in ipairs(report.cases) do
    if case.status == "failed" then
      add(case, ("%s: expected %s, got %s"):format(case.name, case.expected, case.actual))
    elseif case.status == "refused" then
      add(case, ("%s cannot run: %s"):format(case.name, case.actual:gsub("^refused: ", "")))
    end
  end
  return items
end

local function tally(cases)
  local passed, files = 0, {}
  for _, case in ipairs(cases) do
    passed, files[case.uri] = passed + (case.status == "passed" and 1 or 0), true
  end
  local count = vim.tbl_count(files)
  return ("%d of %d passed in %s."):format(passed, #cases, count == 1 and file_name(cases[1].uri) or count .. " files")
end

local function show(report, host)
  local items, is_ours = failures(report), vim.fn.getqflist({ title = 0 }).title == TITLE
  -- A clean run clears the last run's failures, but leaves any other list alone.
  if is_ours or #items > 0 then
    vim.fn.setqflist({}, is_ours and "r" or " ", { title = TITLE, items = items })
    vim.cmd("botright cwindow")
  end
  local news = #report.cases > 0 and { tally(report.cases) } or {}
  if #report.errors > 0 then
    table.insert(news, file_name(report.errors[1].uri) .. " has an error, so none of its cases ran.")
  end
  if #news == 0 then
    return server.warn("this file has no saved cases. Make one with :AxonDryRun and :AxonSaveCase.")
  end
  news[#news + 1] = host and ("The host file is %s."):format(vim.fs.basename(host.file))
  server.say(table.concat(news, " "), #items > 0 and vim.log.levels.WARN or nil)
end

local running

---@return boolean was_running
function M.stop()
  local stopped = running
  running = nil
  if stopped then
    stopped.cancel()
  end
  return stopped ~= nil
end

function M.test()
  local buf = require("axon.program").served()
  if not buf then
    return
  end
  M.stop()
  local run = {}
  running = run
  run.cancel = server.call(buf, "runCases", {}, function(failure, report)
    running = nil
    return failure and server.warn(failure) or report and show(report, require("axon.hosts").of(buf))
  end)
  vim.defer_fn(function()
    return running == run and server.say("the cases are still running. :AxonStop cancels them.")
  end, PATIENCE_MS)
end

local function unmodified_buffers()
  return vim.tbl_filter(function(buf)
    return not vim.bo[buf].modified
  end, vim.api.nvim_list_bufs())
end

--- The server adds to an open case file in its buffer. That is written only if it held no other unsaved change.
local function append(buf, case)
  local unmodified = unmodified_buffers()
  server.call(buf, "saveCase", { case = case }, function(failure, saved)
    if failure then
      return server.warn(failure)
    end
    local place = ("%s, line %d"):format(file_name(saved.uri), saved.line + 1)
    if not saved.onDisk then
      local cases = vim.uri_to_bufnr(saved.uri)
      if vim.list_contains(unmodified, cases) then
        vim.api.nvim_buf_call(cases, function()
          vim.cmd("silent! update")
        end)
      end
      if vim.bo[cases].modified then
        return server.warn(("added to %s. Write that buffer to keep it."):format(place))
      end
    end
    server.say(("saved in %s."):format(place))
  end)
end

---@param name string asked for if empty
local function name_and_append(buf, case, name)
  local function save_as(chosen)
    if chosen then
      append(buf, vim.tbl_extend("force", case, { name = vim.trim(chosen) ~= "" and vim.trim(chosen) or nil }))
    end
  end
  if name ~= "" then
    return save_as(name)
  end
  local opening = vim.trim(((case.output or case.input):gsub("[%s%c]+", " ")))
  vim.ui.input({ prompt = "Name of the case: ", default = vim.fn.strcharpart(opening, 0, NAME_LENGTH) }, save_as)
end

---@param asks_for_verdict boolean otherwise the case expects the one that it gets now
function M.save(name, asks_for_verdict)
  require("axon.dry_run").with_case(function(buf, case, expectations)
    local function expecting(chosen)
      return chosen and name_and_append(buf, vim.tbl_extend("error", case, { expect = chosen.expect }), name)
    end
    local function label(each)
      return each.label .. (each == expectations[1] and ", as it gets now" or "")
    end
    if not asks_for_verdict then
      return expecting(expectations[1])
    end
    vim.ui.select(expectations, { prompt = "The case expects:", format_item = label }, expecting)
  end)
end

return M
