-- :AxonHost and :AxonHostOff. A host file runs only in a folder that the user has trusted with it, at our prompt.
local server = require("axon.server")
local state = require("axon.state")

local M = {}

local OWN_PYTHON = "the server's own Python"

---@class axon.Host
---@field folder string it judges the AXON files in here
---@field file string
---@field python string?

---@return axon.Host[]
function M.all()
  return state.read("hosts")
end

---@param client vim.lsp.Client
function M.send(client)
  client:notify("axon/setHosts", { hosts = M.all() })
end

--- That of the nearest folder above the buffer's file.
---@return axon.Host?
function M.of(buf)
  local hosts, home = M.all(), vim.fs.dirname(vim.api.nvim_buf_get_name(buf))
  for folder in vim.fs.parents(vim.fs.joinpath(vim.uv.fs_realpath(home) or home, "_")) do
    for _, host in ipairs(hosts) do
      if type(host.folder) == "string" and vim.fs.normalize(vim.uv.fs_realpath(host.folder) or "") == folder then
        return host
      end
    end
  end
end

local function short(path)
  return vim.fn.strtrans(vim.fn.fnamemodify(path, ":~:."))
end

---@param host axon.Host
function M.describe(host)
  return ("%s, in %s"):format(short(host.file), host.python and short(host.python) or OWN_PYTHON)
end

local function change(folder, host, news)
  if state.replace("hosts", "folder", folder, host) then
    vim.iter(vim.lsp.get_clients({ name = "axon" })):each(M.send)
    vim.api.nvim_exec_autocmds("User", { pattern = "AxonHostChanged", modeline = false })
    server.say(news)
  end
end

---@param host axon.Host
local function ask_for_trust(host)
  if vim.fn.filereadable(host.file) == 0 then
    return server.warn(("there is no file %s."):format(short(host.file)))
  elseif host.python and vim.fn.executable(host.python) == 0 then
    return server.warn(("%s is not a program."):format(short(host.python)))
  end
  local question = table.concat({
    ("Trust %s, and run %s?"):format(vim.fn.strtrans(host.folder), M.describe(host)),
    "It runs with your rights from now on, also after a change to it, until :AxonHostOff.",
  }, "\n")
  local is_trusted = vim.fn.confirm(question, "&Trust and run\n&Cancel", 2) == 1
  -- Clears the question, under which the news would wait for <Enter> and hold up the verdict.
  vim.cmd.redraw()
  if is_trusted then
    change(host.folder, host, ("judging with %s. :AxonHostOff ends that."):format(vim.fs.basename(host.file)))
  end
end

--- Links are not followed: a virtual environment is found from where its link lies.
local function absolute(typed)
  return vim.fs.normalize(vim.fs.abspath(vim.fs.normalize(typed)))
end

--- Offers `paths`, and one that is typed. `done` is not called if the user backs out.
local function choose(prompt, paths, done)
  local function ask()
    vim.ui.input({ prompt = prompt .. " ", completion = "file" }, function(typed)
      return typed and typed ~= "" and done(absolute(typed))
    end)
  end
  if #paths == 0 then
    return ask()
  end
  local another = "another…"
  local function label(path)
    return (path == another or path == OWN_PYTHON) and path or short(path)
  end
  vim.ui.select(vim.list_extend(paths, { another }), { prompt = prompt, format_item = label }, function(chosen)
    if chosen == another then
      ask()
    elseif chosen then
      done(chosen)
    end
  end)
end

---@param words string[] the file and its Python, each asked for if it is left out
function M.use(words)
  if #words > 2 then
    return server.warn("give a file and a Python at most. Put a backslash before a space in a path.")
  end
  local buf = require("axon.program").served()
  if not buf then
    return
  end
  server.call(buf, "hostChoices", {}, function(failure, choices)
    if failure then
      return server.warn(failure)
    end
    local function with_file(file)
      local function with_python(python)
        ask_for_trust({ folder = choices.folder, file = file, python = python ~= OWN_PYTHON and python or nil })
      end
      if words[2] then
        local on_path = not words[2]:find("[/\\]") and vim.fn.exepath(words[2])
        return with_python(absolute(on_path and on_path ~= "" and on_path or words[2]))
      end
      choose("The Python that has its packages:", vim.list_extend(choices.pythons, { OWN_PYTHON }), with_python)
    end
    if words[1] then
      return with_file(absolute(words[1]))
    end
    local present = M.of(buf)
    choose(present and ("Host file (now %s):"):format(M.describe(present)) or "Host file:", choices.files, with_file)
  end)
end

function M.turn_off()
  local buf = require("axon.program").current()
  local host = buf and M.of(buf)
  if not host then
    return server.warn(buf and "no host file judges this file." or "open an .axon file first.")
  end
  change(host.folder, nil, ("%s is turned off."):format(vim.fs.basename(host.file)))
end

return M
