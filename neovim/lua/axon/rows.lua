-- Writes highlighted rows into a buffer that the user cannot change.
local M = {}

local namespace = vim.api.nvim_create_namespace("axon.rows")

---@alias axon.Row {[1]: string, [2]: string?}[] pieces of text, each with its highlight group

---@param rows axon.Row[]
function M.write(buf, rows)
  local lines, marks = {}, {}
  for index, row in ipairs(rows) do
    local line = ""
    for _, piece in ipairs(row) do
      marks[#marks + 1] = piece[2] and { index - 1, #line, #line + #piece[1], piece[2] }
      line = line .. piece[1]:gsub("\n", " ")
    end
    lines[index] = line
  end
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  vim.bo[buf].modifiable = false
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(buf, namespace, mark[1], mark[2], { end_col = mark[3], hl_group = mark[4] })
  end
end

return M
