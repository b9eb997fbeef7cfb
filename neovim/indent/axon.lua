if vim.b.did_indent then
  return
end
vim.b.did_indent = 1

vim.bo.indentexpr = "v:lua.require'axon.indent'.of_line(v:lnum)"
local keys = { "0{", "0}", "0)", "0]", "!^F", "o", "O" }
for _, clause in ipairs(require("axon.words").run_clauses) do
  table.insert(keys, "0=" .. clause)
end
vim.bo.indentkeys = table.concat(keys, ",")
vim.b.undo_indent = "setlocal indentexpr< indentkeys<"
