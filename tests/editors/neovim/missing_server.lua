local user = require("user")

local MESSAGE = "AXON: cannot find `axon-lsp`. To install it, see :help axon-install"

user.step("opening files says so once", function()
  for _, name in ipairs({ "clinic.axon", "support_desk.axon", "clinic.cases.toml", "clinic.axon" }) do
    vim.cmd.edit(name)
    vim.wait(30)
  end
  user.same(user.messages, { MESSAGE })
end)

user.step("each command says why it cannot run", function()
  vim.cmd("AxonDryRun")
  vim.cmd("AxonTest")
  user.same(user.messages, { MESSAGE, MESSAGE })
  user.same(vim.fn.getcompletion("AxonDryRun ", "cmdline"), {})
end)

user.step("checkhealth says what to do", function()
  vim.cmd("checkhealth axon")
  user.shows(user.text, "ERROR Cannot find `axon-lsp`.")
  user.shows(user.text, "pipx install .")
  vim.cmd.bwipeout()
end)

user.step("a configured path is used", function()
  vim.lsp.config("axon", { cmd = { vim.env.AXON_SERVER } })
  user.open("clinic.axon")
  user.same(user.messages, {})
end)

user.finish()
