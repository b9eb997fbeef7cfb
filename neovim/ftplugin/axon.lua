if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = "// %s"
vim.bo.comments = "s1:/*,mb:*,ex:*/,://"
vim.cmd("setlocal formatoptions-=t formatoptions+=croql")
vim.b.undo_ftplugin = "setlocal commentstring< comments< formatoptions<"

if vim.g.axon_recommended_style ~= false and vim.g.axon_recommended_style ~= 0 then
  vim.cmd("setlocal expandtab shiftwidth=4 softtabstop=-1")
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. " expandtab< shiftwidth< softtabstop<"
end
