-- :checkhealth axon
local M = {}

local VERSION_MS = 10000
local INSTALL = {
  "In your clone of axon-lsp, run `pipx install .` (Python 3.11 or later).",
  'Or name the program: vim.lsp.config("axon", { cmd = { "/path/to/axon-lsp" } })',
}

local function check_program(cmd)
  if type(cmd) ~= "table" then
    return vim.health.info("The server is started by a function of yours.")
  elseif vim.fn.executable(cmd[1]) == 0 then
    return vim.health.error(("Cannot find `%s`."):format(cmd[1]), INSTALL)
  end
  local command = vim.tbl_filter(function(part)
    return part ~= "--stdio"
  end, cmd)
  table.insert(command, "--version")
  local has_run, done = pcall(function()
    return vim.system(command, { text = true }):wait(VERSION_MS)
  end)
  if has_run and done and done.code == 0 then
    vim.health.ok(("%s (%s)"):format(vim.trim(done.stdout), vim.fn.exepath(cmd[1])))
  else
    local reason = type(done) == "table" and done.stderr or done or ""
    vim.health.error(("`%s` failed. %s"):format(table.concat(command, " "), vim.trim(reason)), INSTALL)
  end
end

local function check_buffers()
  local server = require("axon.server")
  local programs = vim.tbl_filter(function(buf)
    return vim.bo[buf].filetype == "axon" and vim.bo[buf].buftype == ""
  end, vim.api.nvim_list_bufs())
  for _, buf in ipairs(programs) do
    local client, name = server.client(buf), vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buf), ":~:.")
    if client then
      vim.health.ok(("Attached to %s (folder: %s)"):format(name, client.root_dir or "none"))
      local host = require("axon.hosts").of(buf)
      if host then
        vim.health.info(("It is judged with the host file %s."):format(require("axon.hosts").describe(host)))
      end
    else
      vim.health.warn(
        ("Not attached to %s."):format(name),
        { ":edit it again.", "Read " .. vim.lsp.log.get_filename() }
      )
    end
  end
  if #programs == 0 then
    vim.health.info("No .axon file is open. The server starts with the first one.")
  end
end

function M.check()
  vim.health.start("AXON")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("The plugin needs Neovim 0.11 or later.")
  end
  vim.health.ok("Neovim " .. tostring(vim.version()))
  check_program(vim.lsp.config.axon.cmd)
  check_buffers()
end

return M
