-- Which anchor or `run` a command is about.
local server = require("axon.server")

local M = {}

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

--- Those named, else the one under the cursor, else the one that the user picks. If there is none, it says why.
---@param names string[]
---@param use fun(buf: integer, selection: table)
function M.choose(prompt, names, use)
  local buf = require("axon.program").served()
  if not buf then
    return
  end
  local targets = server.targets(buf)
  if not targets then
    return server.warn("the server did not answer in time. Try again.")
  end
  local function take(target)
    return target and use(buf, target.selection)
  end
  local offered = choices(buf, targets, names)
  if #offered == 0 then
    server.warn("this file has no anchor and no `run`.")
  elseif #offered == 1 then
    take(offered[1])
  else
    local function label(target)
      return target.label
    end
    vim.ui.select(offered, { prompt = prompt, format_item = label }, take)
  end
end

return M
