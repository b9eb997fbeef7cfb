-- :AxonReplay: asks for a log and its options, runs it, and opens its lines in the dry run. There is one at a time.
local report = require("axon.replay.report")
local server = require("axon.server")
local state = require("axon.state")

local M = {}

local PROGRESS = "axon/replay/"
local AFTER_THE_FIRST_WORD = [[^\s*\%(\\.\|\S\)\+\s\+\zs.*]]

---@alias axon.Order {buf: integer, selection: table, log: string, options: string}

---@type axon.Order?
local last
local stop_replay, stop_reading
local count = 0

local function asked(order, more)
  return vim.tbl_extend("error", { selection = order.selection, log = order.log, options = order.options }, more or {})
end

vim.api.nvim_create_autocmd("LspProgress", {
  group = vim.api.nvim_create_augroup("axon.replay", {}),
  callback = function(event)
    local params = event.data.params
    if stop_replay and params.token == PROGRESS .. count and params.value.kind == "report" then
      local news = params.value
      report.say(("Replaying %s: %d%%, %s"):format(vim.fs.basename(last.log), news.percentage, news.message))
    end
  end,
})

---@return boolean was_running
function M.stop()
  local stop = stop_replay
  stop_replay = nil
  if stop then
    stop()
    report.say("The replay was cancelled.")
  end
  if stop_reading then
    stop_reading()
  end
  return stop ~= nil
end

---@param order axon.Order
local function run(order)
  M.stop()
  last, count = order, count + 1
  report.open(order.buf)
  report.say(("Replaying %s…"):format(vim.fs.basename(order.log)))
  local is_done = false
  local stop = server.call(order.buf, "replay", asked(order), function(failure, answer)
    is_done, stop_replay = true, nil
    return failure and report.fail(failure) or answer and report.show(answer.rows)
  end, PROGRESS .. count)
  stop_replay = not is_done and stop or nil
end

local function remember_and_run(order)
  state.replace("logs", "log", order.log, { log = order.log, options = order.options, root = server.root(order.buf) })
  run(order)
end

--- The log's own, or else those of the project's last log, of which a new one is most likely another day's.
local function remembered(buf, log)
  local records = state.read("logs")
  local function find(key, value)
    return vim.iter(records):find(function(record)
      return value ~= nil and record[key] == value
    end)
  end
  return find("log", log) or find("root", server.root(buf)) or {}
end

local function ask_for_options(order)
  local prompt = "Options (--map output=KEY, --label KEY, --accesses '[]'…): "
  vim.ui.input({ prompt = prompt, default = order.options }, function(options)
    return options and remember_and_run(vim.tbl_extend("force", order, { options = vim.trim(options) }))
  end)
end

---@param log string? asked for if it is left out
---@param options string? asked for if it is left out, unless this log has been replayed before
function M.start(buf, selection, log, options)
  local function with_log(typed)
    local path = vim.fs.normalize(vim.fs.abspath(vim.fs.normalize(typed)))
    if not vim.uv.fs_stat(path) then
      return server.warn(("there is no file %s."):format(typed))
    end
    local known = remembered(buf, path)
    local order = { buf = buf, selection = selection, log = path, options = options or known.options or "" }
    if options or (log and known.log == path) then
      return remember_and_run(order)
    end
    ask_for_options(order)
  end
  if log then
    return with_log(log)
  end
  local default = remembered(buf).log
  default = default and vim.fn.fnamemodify(default, ":~:.")
  vim.ui.input({ prompt = "Log to replay: ", default = default, completion = "file" }, function(typed)
    return typed and typed ~= "" and with_log(typed)
  end)
end

--- The options stay as typed, quotes and all, for the server to read.
function M.command(call)
  local log, options = call.fargs[1], nil
  if log and vim.startswith(log, "--") then
    log, options = nil, call.args
  elseif #call.fargs > 1 then
    options = vim.fn.matchstr(call.args, AFTER_THE_FIRST_WORD)
  end
  if last and vim.bo.filetype == "axon-replay" then
    return M.start(last.buf, last.selection, log, options)
  end
  require("axon.targets").choose("Replay through:", {}, function(buf, selection)
    M.start(buf, selection, log, options)
  end)
end

local function open_line(number)
  local order = last
  if stop_reading then
    stop_reading()
  end
  stop_reading = server.call(order.buf, "logLine", asked(order, { line = number }), function(failure, line)
    if failure then
      return server.warn(failure)
    end
    require("axon.dry_run").open_case(order.buf, order.selection, line.case)
    return line.note and server.warn(line.note)
  end)
end

report.actions = {
  open_line = open_line,
  stop = M.stop,
  again = function()
    run(last)
  end,
  change_options = function()
    ask_for_options(last)
  end,
}

return M
