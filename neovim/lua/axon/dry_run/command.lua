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

function M.run(call)
  local text = call.range > 0 and text_of(call) or nil
  require("axon.targets").choose("Dry run:", call.fargs, function(buf, selection)
    require("axon.dry_run").open(buf, selection, text)
  end)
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
