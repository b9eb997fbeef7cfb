-- Defines the highlight groups of the dry run and the replay, and again after each change of colour scheme.
local HIGHLIGHTS = {
  AxonPassed = "DiagnosticOk",
  AxonFailed = "DiagnosticError",
  AxonWarning = "DiagnosticWarn",
  AxonMuted = "Comment",
  AxonName = "Title",
  AxonKey = "Identifier",
  AxonReply = "String",
}

local function define_highlights()
  for name, link in pairs(HIGHLIGHTS) do
    vim.api.nvim_set_hl(0, name, { link = link, default = true })
  end
  local red = vim.api.nvim_get_hl(0, { name = "DiagnosticError", link = false })
  vim.api.nvim_set_hl(0, "AxonOffending", { fg = red.fg, ctermfg = red.ctermfg, underline = true, default = true })
  vim.api.nvim_set_hl(0, "AxonOffendingInner", { fg = red.fg, ctermfg = red.ctermfg, reverse = true, default = true })
end
define_highlights()
vim.api.nvim_create_autocmd("ColorScheme", {
  group = vim.api.nvim_create_augroup("axon.highlights", {}),
  callback = define_highlights,
})
