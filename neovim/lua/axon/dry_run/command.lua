-- :AxonDryRun's arguments: which stack, and which text.
local program = require("axon.program")
local server = require("axon.server")

local M = {}

--- A range is whole lines, unless it is that of a selection within lines.
local function text_of(call)
  local first, last, mode = vim.fn.getpos("'<"), vim.fn.getpos("'>"), vim.fn.visualmode()
  local has_other_range = vim.fn.histget(":"):find("^[^']+AxonDryRun")
  if call.range == 2 and mode ~= "" and first[2] == call.line1 and last[2] == call.line2 and not has_other_range then
    return vim.fn.getregion(first, last, { type = mode })
  end
  return vim.api.nvim_buf_get_lines(0, call.line1 - 1, call.line2, true)
end

---@param targets axon.Target[]
local function under_cursor(targets)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local word = vim.fn.matchstr(vim.api.nvim_get_current_line(), [[\k*\%.c\k\+]])
  local on_line = vim.tbl_filter(function(target)
    return target.range.start.line < row and row - 1 <= target.range["end"].line
  end, targets)
  -- On an anchor's name, as in `constrained_by [...]`, the user means that anchor.
  local named = vim.iter(targets):find(function(target)
    return target.kind ~= "run" and target.label == word
  end)
  local innermost = vim.iter(on_line):rfind(function(target)
    return target.range.start.line < row - 1 or target.range.start.character <= column
  end)
  if innermost and innermost.kind == "anchor" then
    return innermost
  end
  return named or innermost or on_line[1]
end

--- One anchor or several, a flow that has a `run`, or `run FLOW`. The server explains a name that is none of these.
---@return {selection: table}[]
local function named(targets, names)
  local is_run = #names == 2 and names[1] == "run"
  local flow = (is_run or #names == 1) and names[#names]
  local runs = vim.tbl_filter(function(target)
    return target.selection.run == flow
  end, targets)
  return #runs > 0 and runs or { { selection = is_run and { run = flow } or { anchors = names } } }
end

local function choices(buf, targets, names)
  if #names > 0 then
    return named(targets, names)
  end
  local chosen = buf == vim.api.nvim_get_current_buf() and under_cursor(targets)
  local present = require("axon.dry_run").selection_in(buf)
  local is_elsewhere = buf ~= vim.api.nvim_get_current_buf()
  return chosen and { chosen } or is_elsewhere and present and { { selection = present } } or targets
end

function M.run(call)
  local text = call.range > 0 and text_of(call) or nil
  local buf = program.served()
  if not buf then
    return
  end
  local targets = server.targets(buf)
  if not targets then
    return server.warn("the server did not answer in time. Try again.")
  end
  local function open(target)
    return target and require("axon.dry_run").open(buf, target.selection, text)
  end
  local offered = choices(buf, targets, call.fargs)
  if #offered == 0 then
    server.warn("this file has no anchor and no `run`.")
  elseif #offered == 1 then
    open(offered[1])
  else
    local function label(target)
      return target.label
    end
    vim.ui.select(offered, { prompt = "Dry run:", format_item = label }, open)
  end
end

function M.complete(lead)
  local buf, names = program.current(), {}
  for _, target in ipairs(buf and server.targets(buf) or {}) do
    local name = target.selection.run or target.label
    if vim.startswith(name:lower(), lead:lower()) and not vim.list_contains(names, name) then
      table.insert(names, name)
    end
  end
  return names
end

return M
