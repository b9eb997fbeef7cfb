-- :AxonTest and :AxonSaveCase.
local server = require("axon.server")

local M = {}

local TITLE = "AXON cases"
local NAME_LENGTH = 50

local function file_name(uri)
  return vim.fs.basename(vim.uri_to_fname(uri))
end

local function failures(report)
  local items = {}
  local function add(line, text)
    local item = { filename = vim.uri_to_fname(report.uri), lnum = line + 1, type = "E", text = text }
    table.insert(items, item)
  end
  if report.error then
    add(report.error.line, report.error.message)
  end
  for _, case in ipairs(report.cases) do
    if case.status == "failed" then
      add(case.line, ("%s: expected %s, got %s"):format(case.name, case.expected, case.actual))
    elseif case.status == "refused" then
      add(case.line, ("%s cannot run: %s"):format(case.name, case.actual))
    end
  end
  return items
end

local function show(report)
  local items, is_ours = failures(report), vim.fn.getqflist({ title = 0 }).title == TITLE
  -- A clean run clears the last run's failures, but leaves any other list alone.
  if is_ours or #items > 0 then
    vim.fn.setqflist({}, is_ours and "r" or " ", { title = TITLE, items = items })
    vim.cmd("botright cwindow")
  end
  if report.error then
    server.warn(file_name(report.uri) .. " has an error, so no case ran.")
  elseif #report.cases == 0 then
    server.warn("this file has no saved cases. Make one with :AxonDryRun and :AxonSaveCase.")
  else
    local tally = ("%d of %d passed in %s."):format(#report.cases - #items, #report.cases, file_name(report.uri))
    server.say(tally, #items > 0 and vim.log.levels.WARN or nil)
  end
end

function M.test()
  local buf = require("axon.program").served()
  if buf then
    server.call(buf, "runCases", {}, function(failure, report)
      return failure and server.warn(failure) or report and show(report)
    end)
  end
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
function M.save(name)
  require("axon.dry_run").with_case(function(buf, case)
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
  end)
end

return M
