-- Plays the scene that $AXON_SCENE names, and prints the screen's cells as JSON for neovim_screenshot.py.
vim.o.columns, vim.o.lines = 136, 39
vim.o.termguicolors, vim.o.number, vim.o.laststatus, vim.o.cmdheight = true, true, 3, 0
vim.o.fillchars = "eob: "

local function buffer(part)
  return require("axon.dry_run.panel").buffer(part)
end

local function wait_for(words)
  local has_come = vim.wait(20000, function()
    return vim.api.nvim_buf_get_lines(buffer("verdict"), 0, 1, true)[1]:find(words)
  end)
  assert(has_come, "the verdict never read: " .. words)
end

local scenes = {}

scenes["dry-run"] = function()
  vim.cmd.edit("clinic.axon")
  local source = vim.api.nvim_get_current_win()
  vim.cmd("AxonDryRun AnswerPatient")
  wait_for("Type or paste")
  vim.api.nvim_buf_set_lines(buffer("candidate"), 0, -1, true, {
    "Amoxicillin can be taken with or without food.",
    "The usual adult dose of amoxicillin is 875 mg every 8 hours.",
  })
  vim.api.nvim_buf_set_lines(buffer("details"), 0, -1, true, {
    "evidence: evidence/drug_labels",
    "access: prescriptions, HIPAA.164_502",
  })
  wait_for("fallback")
  vim.api.nvim_win_set_height(source, 17)
  vim.api.nvim_win_call(source, function()
    vim.fn.winrestview({ topline = 9, lnum = 17 })
  end)
end

function scenes.replay()
  vim.o.lines, vim.o.showtabline = 52, 0
  vim.cmd.edit("help_center.axon")
  vim.cmd("$")
  vim.cmd("AxonReplay logs/help_center.jsonl --label helpful")
  local report = vim.api.nvim_get_current_win()
  assert(vim.wait(20000, function()
    return vim.fn.search([[^ *10  handled]]) > 0
  end))
  vim.api.nvim_feedkeys(vim.keycode("<CR>"), "tx", false)
  wait_for("handled")
  vim.api.nvim_win_set_height(report, 29)
  vim.api.nvim_win_set_height(vim.fn.bufwinid(buffer("details")), 10)
  vim.api.nvim_win_call(report, function()
    vim.fn.winrestview({ topline = 1 })
  end)
end

scenes[vim.env.AXON_SCENE]()
-- The lenses and the semantic tokens come on their own time.
vim.wait(3000)

-- The first call makes Neovim keep its cells' colours, from the next redraw on.
vim.api.nvim__inspect_cell(1, 0, 0)
vim.cmd("redraw!")
vim.cmd("redraw!")
local rows = {}
for row = 1, vim.o.lines do
  rows[row] = {}
  for column = 1, vim.o.columns do
    local cell = vim.api.nvim__inspect_cell(1, row - 1, column - 1)
    rows[row][column] = { cell[1], next(cell[2]) and cell[2] or vim.empty_dict() }
  end
end
io.stdout:write(vim.json.encode({ normal = vim.api.nvim_get_hl(0, { name = "Normal" }), rows = rows }))
vim.cmd("qall!")
