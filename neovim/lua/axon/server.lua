-- Finds the language server of a buffer, and calls its commands.
local M = {}

local START_MS = 10000
local ANSWER_MS = 3000
local UTF8 = (vim.lpeg.utfR(0, 0xD7FF) + vim.lpeg.utfR(0xE000, 0x10FFFF)) ^ 0 * -1

---@param level? integer one of `vim.log.levels`
function M.say(message, level)
  vim.notify("AXON: " .. message, level or vim.log.levels.INFO)
end

function M.warn(message)
  M.say(message, vim.log.levels.WARN)
end

--- What to tell the user if the configured program is not there.
---@return string?
function M.missing()
  local cmd = vim.lsp.config.axon.cmd
  if type(cmd) == "table" and vim.fn.executable(cmd[1]) == 0 then
    return ("cannot find `%s`. To install it, see :help axon-install"):format(cmd[1])
  end
end

function M.warn_once_if_missing()
  local message = M.missing()
  if message then
    vim.notify_once("AXON: " .. message, vim.log.levels.WARN)
  end
end

---@return vim.lsp.Client?
function M.client(buf)
  local client = vim.api.nvim_buf_is_loaded(buf) and vim.lsp.get_clients({ bufnr = buf, name = "axon" })[1]
  return client and not client:is_stopped() and client or nil
end

--- The project's folder, or else the file's own.
function M.root(buf)
  local client = M.client(buf)
  return client and client.root_dir or vim.fs.dirname(vim.api.nvim_buf_get_name(buf))
end

--- Why `buf` has no server.
function M.absence(buf)
  if not vim.api.nvim_buf_is_loaded(buf) then
    return "the AXON file has been closed."
  elseif vim.api.nvim_buf_get_name(buf) == "" then
    return "this buffer has no name. Write it as NAME.axon, then :edit it."
  end
  return M.missing() or "the server is not running for this file. :edit starts it; see also :checkhealth axon"
end

--- Waits for a server that is still starting, as after `nvim FILE +AxonTest`. Says why if there is none.
---@return vim.lsp.Client?
function M.await(buf)
  -- Neovim starts the server in a scheduled callback, so let those that are due run first.
  local has_turned = false
  vim.schedule(function()
    has_turned = true
  end)
  vim.wait(START_MS, function()
    local is_starting = vim.iter(vim.lsp.get_clients({ name = "axon", _uninitialized = true })):any(function(client)
      return not client.initialized and not client:is_stopped()
    end)
    return M.client(buf) ~= nil or (has_turned and not is_starting)
  end, 10)
  return M.client(buf) or M.warn(M.absence(buf))
end

local function without_nulls(value)
  if type(value) == "table" then
    return vim.tbl_map(without_nulls, value)
  end
  if value ~= vim.NIL then
    return value
  end
end

local function params(buf, name, argument)
  local uri = { uri = vim.uri_from_bufnr(buf) }
  return { command = "axon.internal." .. name, arguments = { vim.tbl_extend("error", uri, argument) } }
end

--- Calls `axon.internal.NAME` on the file in `buf`.
---@param done fun(failure: string?, result: any)
---@param progress string? the token under which the server is to report progress
---@return fun() cancel after which `done` is not called
function M.call(buf, name, argument, done, progress)
  local client, is_wanted = M.client(buf), true
  -- Neovim would send stray bytes as they are, and the server cannot answer what is not JSON.
  if not client or not UTF8:match(vim.json.encode(argument)) then
    done(client and "the text has bytes that are not UTF-8. `8g8` finds them." or M.absence(buf))
    return function() end
  end
  -- With no buffer named, Neovim first sends the pending edits of every buffer: imports and case files too.
  local asked = vim.tbl_extend("error", params(buf, name, argument), { workDoneToken = progress })
  local _, id = client:request("workspace/executeCommand", asked, function(failure, result)
    if is_wanted then
      is_wanted = false
      done(failure and failure.message, without_nulls(result))
    end
  end)
  return function()
    if is_wanted and id and not client:is_stopped() then
      client:cancel_request(id)
    end
    is_wanted = false
  end
end

---@class axon.Target
---@field kind "anchor"|"run"|"import"
---@field label string
---@field selection table the fields of a case that choose it
---@field range lsp.Range

--- What can be dry-run in `buf`. It blocks, because command-line completion cannot wait for a callback.
---@return axon.Target[]? targets nil if the server did not answer
function M.targets(buf)
  local client = M.client(buf)
  local answer = client and client:request_sync("workspace/executeCommand", params(buf, "targets", {}), ANSWER_MS, buf)
  return answer and answer.result
end

return M
