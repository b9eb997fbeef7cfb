-- The buffer with a replay's progress, and then its report.
local rows = require("axon.rows")

local M = {}

require("axon.highlights")

local NAME = "axon://replay"
local BAR = " Replay%<%=%#AxonMuted#<CR> dry run   r again   o options   <C-c> cancels   q closes "
local GROUPS =
  { heading = "AxonName", quiet = "AxonMuted", good = "AxonPassed", mixed = "AxonWarning", bad = "AxonFailed" }
local WINDOW_OPTIONS = { number = false, relativenumber = false, signcolumn = "no", spell = false, winbar = BAR }

local buf
--- By row of the buffer, the line of the log that it is about.
local lines = {}

---@type {open_line: fun(number: integer), again: function, change_options: function, stop: function}
M.actions = nil

local function is_there()
  return buf ~= nil and vim.api.nvim_buf_is_loaded(buf)
end

local function open_line()
  local number = vim.v.count > 0 and vim.v.count or lines[vim.fn.line(".")]
  if not number then
    return require("axon.server").warn("move to an answer, or give its line as a count, as in 12<CR>.")
  end
  M.actions.open_line(number)
end

local function close()
  M.actions.stop()
  vim.api.nvim_buf_delete(buf, { force = true })
end

local function create()
  -- Left by `:bdelete`, or by a restored session.
  if vim.fn.bufexists(NAME) == 1 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(NAME), { force = true })
  end
  buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].modeline, vim.bo[buf].modifiable, vim.bo[buf].undolevels = false, false, -1
  vim.api.nvim_buf_set_name(buf, NAME)
  local function map(keys, act, description)
    vim.keymap.set("n", keys, act, { buffer = buf, nowait = true, desc = description })
  end
  map("<CR>", open_line, "Open this line of the log, or line [count], in the dry run")
  map("r", M.actions.again, "Replay again")
  map("o", M.actions.change_options, "Change the options, and replay again")
  map("<C-c>", M.actions.stop, "Cancel the replay")
  map("q", close, "Close the report")
  vim.bo[buf].filetype = "axon-replay"
end

--- Moves to its window, which is a tab page of its own unless the user has put it elsewhere.
function M.open(program)
  if not is_there() then
    create()
  end
  vim.b[buf].axon_program = program
  local win = vim.fn.win_findbuf(buf)[1]
  if win then
    return vim.api.nvim_set_current_win(win)
  end
  vim.cmd("tab sbuffer " .. buf)
  for name, value in pairs(WINDOW_OPTIONS) do
    vim.wo[0][0][name] = value
  end
end

local function write(written, is_prose)
  lines = {}
  if is_there() then
    rows.write(buf, written)
    for _, win in ipairs(vim.fn.win_findbuf(buf)) do
      vim.wo[win][0].wrap, vim.wo[win][0].linebreak = is_prose, true
    end
  end
end

function M.say(text)
  write({ { { text } } }, true)
end

function M.fail(reason)
  write({ { { "No report: ", "AxonWarning" }, { reason } }, {}, { { "`o` changes the options.", "AxonMuted" } } }, true)
end

---@param report {pieces: string[][], line: integer?}[]
function M.show(report)
  local written = vim.tbl_map(function(row)
    return vim.tbl_map(function(piece)
      return { piece[1], GROUPS[piece[2]] }
    end, row.pieces)
  end, report)
  write(written, false)
  for index, row in ipairs(report) do
    lines[index] = row.line
  end
end

return M
