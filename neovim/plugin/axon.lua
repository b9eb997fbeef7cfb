if vim.g.loaded_axon then
  return
end
vim.g.loaded_axon = true

local group = vim.api.nvim_create_augroup("axon", {})

if vim.fn.has("nvim-0.11") == 0 then
  vim.api.nvim_create_autocmd("FileType", {
    group = group,
    pattern = "axon",
    callback = function()
      vim.notify_once("AXON: the language server needs Neovim 0.11 or later.", vim.log.levels.WARN)
    end,
  })
  return
end

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "axon",
  -- Neovim itself only logs that a server is missing.
  callback = vim.schedule_wrap(function()
    require("axon.server").warn_once_if_missing()
  end),
})

vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if not client or client.name ~= "axon" then
      return
    end
    require("axon.hosts").send(client)
    require("axon.refresh").show_lenses(event.buf)
    -- The server formats no TOML, so `gq` there must stay Vim's own.
    if vim.bo[event.buf].filetype == "toml" and vim.bo[event.buf].formatexpr == "v:lua.vim.lsp.formatexpr()" then
      vim.bo[event.buf].formatexpr = ""
    end
  end,
})

vim.api.nvim_create_user_command("AxonDryRun", function(call)
  require("axon.dry_run.command").run(call)
end, {
  desc = "Judge a text against an anchor or a run, as you type",
  nargs = "*",
  range = true,
  complete = function(lead)
    return require("axon.dry_run.command").complete(lead)
  end,
})

vim.api.nvim_create_user_command("AxonSaveCase", function(call)
  require("axon.cases").save(call.args, call.bang)
end, { desc = "Save the dry run as a case; with !, choose its verdict", nargs = "?", bang = true })

vim.api.nvim_create_user_command("AxonTest", function()
  require("axon.cases").test()
end, { desc = "Run the saved cases for this file's anchors, and put the failures in the quickfix list", bar = true })

-- Not `complete = "file"`, with which Neovim would also expand `%` and `[...]` in the arguments.
local function complete_path(lead)
  return vim.tbl_map(function(path)
    return vim.fn.escape(path, " ")
  end, vim.fn.getcompletion(lead, "file"))
end

vim.api.nvim_create_user_command("AxonReplay", function(call)
  require("axon.replay").command(call)
end, { desc = "Count what an anchor or a run does to a log", nargs = "*", complete = complete_path })

vim.api.nvim_create_user_command("AxonStop", function()
  local had_cases, had_replay = require("axon.cases").stop(), require("axon.replay").stop()
  require("axon.server").say((had_cases or had_replay) and "cancelled." or "nothing is running.")
end, { desc = "Cancel :AxonTest and :AxonReplay", bar = true })

vim.api.nvim_create_user_command("AxonHost", function(call)
  require("axon.hosts").use(call.fargs)
end, { desc = "Judge this project with the rules in a Python file", nargs = "*", complete = complete_path })

vim.api.nvim_create_user_command("AxonHostOff", function()
  require("axon.hosts").turn_off()
end, { desc = "Stop running this project's host file", bar = true })

vim.lsp.enable("axon")
