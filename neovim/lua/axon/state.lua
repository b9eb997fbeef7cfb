-- What the plugin remembers between starts: JSON files in Neovim's state folder, and so in no project's.
local M = {}

local function path_of(name)
  return vim.fs.joinpath(vim.fn.stdpath("state"), "axon", name .. ".json")
end

---@return table[] records none if the file is missing or broken
function M.read(name)
  local was_read, records = pcall(function()
    return vim.json.decode(table.concat(vim.fn.readfile(path_of(name)), "\n"))
  end)
  return vim.tbl_filter(function(record)
    return type(record) == "table"
  end, was_read and vim.islist(records) and records or {})
end

--- Puts `record` first, in place of any that has its `key`; with no record, only takes those out.
---@return boolean was_written if not, the user has been told
function M.replace(name, key, value, record)
  local path, records = path_of(name), { record }
  vim.list_extend(
    records,
    vim.tbl_filter(function(each)
      return each[key] ~= value
    end, M.read(name))
  )
  local was_written = pcall(function()
    vim.fn.mkdir(vim.fs.dirname(path), "p")
    assert(vim.fn.writefile({ vim.json.encode(records) }, path .. ".new") == 0)
    assert(vim.uv.fs_rename(path .. ".new", path))
  end)
  if not was_written then
    require("axon.server").warn(("cannot write %s."):format(path))
  end
  return was_written
end

return M
