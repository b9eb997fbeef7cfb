-- What a user does and sees, and the steps' runner.
local M = { messages = {}, PATIENCE_MS = 20000 }

vim.o.columns, vim.o.lines = 160, 50
vim.notify = function(message)
  table.insert(M.messages, message)
end

local function fail(text)
  io.stdout:write(text, "\nNotified: ", vim.inspect(M.messages), "\n")
  vim.cmd("cquit 1")
end

--- Neovim only prints an error in a callback, and would exit with 0.
local function check_callbacks(name)
  vim.wait(30)
  if vim.v.errmsg ~= "" then
    fail(("FAILED %s: %s"):format(name, vim.v.errmsg))
  end
end

function M.step(name, act)
  M.messages = {}
  local passed, trace = xpcall(act, debug.traceback)
  if not passed then
    fail(("FAILED %s: %s\n%s"):format(name, trace, vim.v.errmsg))
  end
  check_callbacks(name)
  io.stdout:write("ok ", name, "\n")
end

function M.finish()
  vim.wait(300)
  check_callbacks("after the last step")
  io.stdout:write("every step passed\n")
  vim.cmd("qall!")
end

function M.same(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

local function eventually(look, holds, expected)
  local seen
  local has_held = vim.wait(M.PATIENCE_MS, function()
    seen = look()
    return holds(seen) or vim.v.errmsg ~= ""
  end, 10)
  if not (has_held and holds(seen)) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(seen)), 3)
  end
end

--- Waits until `look()` equals `expected`.
function M.becomes(look, expected)
  eventually(look, function(seen)
    return vim.deep_equal(seen, expected)
  end, expected)
end

--- Waits until the text that `look()` gives holds `words`.
function M.shows(look, words)
  eventually(look, function(seen)
    return seen:find(words, 1, true) ~= nil
  end, words)
end

function M.said()
  return table.concat(M.messages, "\n")
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

--- Answers the next menu with the item that has these words, and keeps the labels in `M.menu`.
function M.will_choose(words)
  M.menu = nil
  vim.ui.select = function(items, options, choose)
    M.menu = vim.tbl_map(options.format_item, items)
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find(words, 1, true) ~= nil
    end))
  end
end

function M.buffer(name)
  return vim.iter(vim.api.nvim_list_bufs()):find(function(buf)
    return vim.endswith(vim.api.nvim_buf_get_name(buf), name)
  end)
end

function M.lines(name)
  return vim.api.nvim_buf_get_lines(name and assert(M.buffer(name), name) or 0, 0, -1, true)
end

function M.text(name)
  return table.concat(M.lines(name), "\n")
end

function M.fill(name, lines)
  vim.api.nvim_buf_set_lines(M.buffer(name), 0, -1, true, lines)
end

function M.go_to(name, pattern)
  vim.api.nvim_set_current_win(vim.fn.bufwinid(M.buffer(name)))
  assert(not pattern or vim.fn.search(pattern, "cw") > 0, pattern)
end

function M.is_attached()
  return #vim.lsp.get_clients({ bufnr = 0, name = "axon" }) == 1
end

function M.open(name, lines)
  if lines then
    vim.fn.writefile(lines, name)
  end
  vim.cmd.edit(name)
  M.becomes(M.is_attached, true)
end

--- Each diagnostic's code, and the words that it sits on.
function M.diagnostics(name)
  return vim.tbl_map(function(found)
    local words = vim.api.nvim_buf_get_text(found.bufnr, found.lnum, found.col, found.end_lnum, found.end_col, {})
    return found.code .. " " .. words[1]
  end, vim.diagnostic.get(name and M.buffer(name) or 0, { severity = { min = vim.diagnostic.severity.WARN } }))
end

function M.screen()
  vim.cmd("redraw!")
  local rows = {}
  for row = 1, vim.o.lines do
    for column = 1, vim.o.columns do
      rows[#rows + 1] = vim.fn.screenstring(row, column)
    end
    rows[#rows + 1] = "\n"
  end
  return table.concat(rows)
end

function M.verdict()
  return M.text("axon://verdict")
end

function M.headline()
  return M.lines("axon://verdict")[1]
end

--- The highlighted words of a buffer of the dry run.
function M.marked(part)
  local buf, namespace = M.buffer("axon://" .. part), vim.api.nvim_get_namespaces()["axon.findings"]
  return vim.tbl_map(function(mark)
    return table.concat(vim.api.nvim_buf_get_text(buf, mark[2], mark[3], mark[4].end_row, mark[4].end_col, {}), "\n")
  end, vim.api.nvim_buf_get_extmarks(buf, namespace, 0, -1, { details = true }))
end

function M.command_line(...)
  return vim.system({ "axon-lsp", ... }, { text = true }):wait()
end

return M
