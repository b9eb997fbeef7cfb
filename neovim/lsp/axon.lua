local DRY_RUN = "axon.neovim.dryRun"
local REPLAY = "axon.neovim.replay"
local SUGGEST = "axon.neovim.suggest"

---@type vim.lsp.Config
return {
  cmd = { "axon-lsp", "--stdio" },
  -- Of TOML, only case files and axon-lsp.toml attach, so that their unsaved text counts.
  filetypes = { "axon", "toml" },
  root_markers = { "axon-lsp.toml", ".git" },
  root_dir = function(buf, attach)
    local path = vim.api.nvim_buf_get_name(buf)
    local is_companion = vim.endswith(path, ".cases.toml") or vim.fs.basename(path) == "axon-lsp.toml"
    -- Every unnamed buffer has the same URI, so the server could not tell them apart.
    if is_companion or (vim.bo[buf].filetype == "axon" and path ~= "") then
      attach(vim.fs.root(buf, vim.lsp.config.axon.root_markers))
    end
  end,
  init_options = {
    dryRunCommand = DRY_RUN,
    replayCommand = REPLAY,
    suggestCommand = SUGGEST,
    hostCommand = ":AxonHost",
  },
  commands = {
    [DRY_RUN] = function(command, context)
      require("axon.refresh").lenses(context.bufnr)
      require("axon.dry_run").open(context.bufnr, command.arguments[1].selection)
    end,
    [REPLAY] = function(command, context)
      require("axon.refresh").lenses(context.bufnr)
      require("axon.replay").start(context.bufnr, command.arguments[1].selection)
    end,
    [SUGGEST] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
  },
  capabilities = {
    -- The server then pushes diagnostics, which reaches every buffer. Neovim pulls them only for some.
    textDocument = { diagnostic = vim.NIL },
    workspace = { codeLens = { refreshSupport = true } },
  },
  handlers = require("axon.refresh").handlers,
}
