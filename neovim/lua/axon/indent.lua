-- 'indentexpr'. It reads the text itself, so it needs neither the server nor syntax highlighting.
local words = require("axon.words")

local M = {}

local MOST_LINES_READ = 500

local function first_word(line)
  return line:match("^%s*([%w_]+)")
end

local function is_field(line)
  return line:find("^%s*[%w_]+%s*:") ~= nil
end

--- The nearest line above that opens a declaration at the margin: no bracket is open there.
local function declaration_above(lnum)
  local limit = math.max(1, lnum - MOST_LINES_READ)
  for above = lnum - 1, limit, -1 do
    if vim.list_contains(words.top_level, vim.fn.getline(above):match("^(%l+)%s+[^%s:]")) then
      return above
    end
  end
  return limit
end

---@class axon.IndentState
---@field open {indent: integer, statement: string?}[] each bracket still open, with the indent of its statement
---@field statement string? the first word of the last statement, which clauses and fields may continue
---@field closer string? what ends the string or comment that is open

---@param state axon.IndentState
local function read_line(state, line, indent)
  local word = not state.closer and first_word(line)
  if word and not vim.list_contains(words.run_clauses, word) and not is_field(line) then
    state.statement = word
  end
  local column = 1
  while column <= #line do
    local char, pair = line:sub(column, column), line:sub(column, column + 1)
    if state.closer then
      if state.closer == char or state.closer == pair then
        column, state.closer = column + #state.closer - 1, nil
      elseif state.closer == '"' and char == "\\" then
        column = column + 1
      end
    elseif pair == "//" then
      return
    elseif pair == "/*" then
      column, state.closer = column + 1, "*/"
    elseif char == '"' then
      state.closer = '"'
    elseif char:find("[{%[(]") then
      table.insert(state.open, { indent = indent, statement = state.statement })
      state.statement = nil
    elseif char:find("[}%])]") and #state.open > 0 then
      local opener = table.remove(state.open)
      indent, state.statement = math.min(indent, opener.indent), opener.statement
    end
    column = column + 1
  end
end

---@param lnum integer
---@return integer indent in columns, or -1 to leave the line alone
function M.of_line(lnum)
  local state = { open = {} }
  for above = declaration_above(lnum), lnum - 1 do
    read_line(state, vim.fn.getline(above), vim.fn.indent(above))
  end
  if state.closer then
    return -1
  end
  local line, opener, step = vim.fn.getline(lnum), state.open[#state.open], vim.fn.shiftwidth()
  if opener and line:find("^%s*[}%])]") then
    return opener.indent
  end
  local level = opener and opener.indent + step or 0
  local is_clause = state.statement == "run" and vim.list_contains(words.run_clauses, first_word(line))
  -- A field after `navigate Index` may be its own or the step's, so the author's choice stands.
  local hangs = state.statement and is_field(line) and vim.fn.indent(lnum) > level
  return level + ((is_clause or hangs) and step or 0)
end

return M
