-- The dry run's three scratch buffers and their windows. The buffers outlive the windows, and keep what was typed.
local M = {}

require("axon.highlights")

---@alias axon.Part "candidate"|"details"|"verdict"

-- Constant, because a window bar evaluates its text.
local BARS = {
  candidate = " Candidate%<%=%#AxonMuted#:AxonSaveCase keeps it ",
  details = " Details%<%=%#AxonMuted#:help axon-details ",
  verdict = " Verdict%<%=%#AxonMuted#q closes ",
}
local WINDOW_OPTIONS = {
  wrap = true,
  linebreak = true,
  breakindent = true,
  number = false,
  relativenumber = false,
  foldenable = false,
  signcolumn = "no",
  statuscolumn = " ",
  colorcolumn = "",
}
local SHARE_OF_SCREEN = 0.5
local MOST_DETAILS_ROWS = 8

local group = vim.api.nvim_create_augroup("axon.panel", {})
local buffers = {} ---@type table<axon.Part, integer>

local function windows(part)
  return buffers[part] and vim.fn.win_findbuf(buffers[part]) or {}
end

---@param spared axon.Part?
function M.close(spared)
  for _, part in ipairs({ "details", "verdict", "candidate" }) do
    for _, win in ipairs(part ~= spared and windows(part) or {}) do
      -- The last window cannot close.
      pcall(vim.api.nvim_win_close, win, true)
    end
  end
end

--- Called after each edit of the candidate or the details.
M.on_edit = function() end

local function watch(buf)
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = function()
      M.on_edit()
    end,
    -- `:edit` empties the buffer and drops its listeners, which would freeze the verdict.
    on_detach = vim.schedule_wrap(function()
      if vim.api.nvim_buf_is_loaded(buf) then
        watch(buf)
      end
      M.on_edit()
    end),
  })
end

local function create(part)
  local name = "axon://" .. part
  -- Left by `:bdelete`, or by a restored session.
  if vim.fn.bufexists(name) == 1 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(name), { force = true })
  end
  local buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].modeline = false
  vim.api.nvim_buf_set_name(buf, name)
  if part == "verdict" then
    vim.bo[buf].modifiable, vim.bo[buf].undolevels = false, -1
    vim.keymap.set("n", "q", M.close, { buffer = buf, nowait = true, desc = "Close the dry run" })
  else
    -- A hard wrap would change the text that is judged.
    vim.bo[buf].textwidth = 0
    watch(buf)
  end
  -- So that `:quit` leaves Neovim when only the dry run is left.
  vim.api.nvim_create_autocmd("QuitPre", {
    group = group,
    buffer = buf,
    callback = function()
      M.close(part)
    end,
  })
  if part == "details" then
    vim.bo[buf].omnifunc = "v:lua.require'axon.dry_run.details'.complete"
  end
  vim.bo[buf].filetype = "axon-" .. part
  return buf
end

---@param part axon.Part
---@return integer buf
function M.buffer(part)
  if not (buffers[part] and vim.api.nvim_buf_is_loaded(buffers[part])) then
    buffers[part] = create(part)
  end
  return buffers[part]
end

function M.is_open()
  return #windows("verdict") > 0 or #windows("candidate") > 0
end

local function split(part, config)
  local win = vim.api.nvim_open_win(M.buffer(part), false, config)
  for name, value in pairs(WINDOW_OPTIONS) do
    vim.wo[win][0][name] = value
  end
  vim.wo[win][0].winbar = BARS[part]
  if part ~= "details" then
    vim.api.nvim_create_autocmd("WinClosed", {
      group = group,
      pattern = tostring(win),
      once = true,
      callback = function(event)
        -- One half is no use without the other, unless the panel has been opened anew in the meantime.
        vim.schedule(function()
          if event.buf == buffers[part] and #windows(part) == 0 then
            M.close()
          end
        end)
      end,
    })
  end
  return win
end

--- Opens the candidate and the verdict across the foot of this tab page, and moves to the candidate.
---@return boolean had_room
function M.open(program)
  for part in pairs(BARS) do
    vim.b[M.buffer(part)].axon_program = program
  end
  if vim.fn.bufwinid(buffers.candidate) == -1 or vim.fn.bufwinid(buffers.verdict) == -1 then
    M.close()
    local had_room = pcall(function()
      local left = split("candidate", { split = "below", win = -1, height = math.floor(vim.o.lines * SHARE_OF_SCREEN) })
      split("verdict", { split = "right", win = left })
    end)
    if not had_room then
      M.close()
      return false
    end
  end
  vim.api.nvim_set_current_win(vim.fn.bufwinid(buffers.candidate))
  return true
end

--- Shows the details under the candidate, with room for their lines, or hides them.
function M.show_details(is_wanted)
  local above, win = windows("candidate")[1], windows("details")[1]
  if win and not is_wanted then
    pcall(vim.api.nvim_win_close, win, true)
  elseif above and is_wanted and not win then
    local rows = math.min(vim.api.nvim_buf_line_count(M.buffer("details")) + 3, MOST_DETAILS_ROWS)
    local half = math.floor(vim.api.nvim_win_get_height(above) / 2)
    -- On a screen with no room for it, the verdict still says what is missing.
    pcall(split, "details", { split = "below", win = above, height = math.max(2, math.min(rows, half)) })
  end
end

return M
