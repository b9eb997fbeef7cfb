-- Which AXON file a command is about.
local M = {}

local function is_program(buf)
  return buf ~= nil and vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == "axon"
end

local function beside_case_file()
  local stem = vim.api.nvim_buf_get_name(0):match("^(.*)%.cases%.toml$")
  if stem and (vim.fn.bufloaded(stem .. ".axon") == 1 or vim.uv.fs_stat(stem .. ".axon")) then
    local buf = vim.fn.bufadd(stem .. ".axon")
    vim.fn.bufload(buf)
    return buf
  end
end

local function last_used()
  local buffers = vim.fn.getbufinfo({ bufloaded = 1 })
  local function rank(info)
    return (#info.windows > 0 and os.time() or 0) + info.lastused
  end
  table.sort(buffers, function(a, b)
    return rank(a) > rank(b)
  end)
  return vim
    .iter(buffers)
    :map(function(info)
      return info.bufnr
    end)
    :find(is_program)
end

--- The current buffer; else the file that this case file or dry run belongs to; else the last one used.
---@return integer? buf
function M.current()
  local buf = vim.api.nvim_get_current_buf()
  if is_program(buf) then
    return buf
  end
  return is_program(vim.b.axon_program) and vim.b.axon_program or beside_case_file() or last_used()
end

--- The same, once its server has started. If there is none, the user has been told why.
---@return integer? buf
function M.served()
  local server, buf = require("axon.server"), M.current()
  if not buf then
    return server.warn("open an .axon file first.")
  end
  return server.await(buf) and buf
end

return M
