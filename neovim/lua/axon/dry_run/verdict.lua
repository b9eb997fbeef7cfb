-- Lays out the server's words for a verdict in the verdict buffer.
local M = {}

local MOST_FINDINGS = 10
local MOST_QUOTED = 80
local MOST_REPLY = 2000
local STATUS = { passed = "AxonPassed", violated = "AxonFailed", unsatisfiable = "AxonWarning", skipped = "AxonMuted" }
local TONE = { good = "AxonPassed", mixed = "AxonWarning", bad = "AxonFailed" }

local function shortened(text, most)
  local kept = vim.fn.strcharpart((text:gsub("%z", " ")), 0, most)
  return #kept < #text and kept .. "…" or kept
end

local function add_verdict(rows, verdict, reply)
  table.insert(rows, { { verdict.outcome, TONE[verdict.tone] }, { verdict.target, "AxonName" }, { verdict.cause } })
  table.insert(rows, { { verdict.consequence } })
  for _, line in ipairs(reply and vim.split(shortened(reply, MOST_REPLY), "\n") or {}) do
    table.insert(rows, { { "  " }, { line, "AxonReply" } })
  end
end

local function add_check(rows, check)
  table.insert(rows, { { "  " }, { ("%-14s"):format(check.status), STATUS[check.status] }, { check.rule } })
  for _, finding in ipairs(vim.list_slice(check.findings, 1, MOST_FINDINGS)) do
    if finding.words then
      table.insert(rows, { { "    " }, { shortened(finding.words, MOST_QUOTED), "AxonOffending" } })
    end
    table.insert(rows, { { "    " .. finding.message } })
  end
  if #check.findings > MOST_FINDINGS then
    table.insert(rows, { { ("    and %d more"):format(#check.findings - MOST_FINDINGS), "AxonMuted" } })
  end
  if check.note then
    table.insert(rows, { { "    note: " .. check.note, "AxonMuted" } })
  end
end

local function add_checks(rows, result)
  local previous
  for _, check in ipairs(result.checks) do
    local moment = " on " .. check.moment
    if check.anchor .. moment ~= previous then
      vim.list_extend(rows, { {}, { { check.anchor, "AxonName" }, { moment, "AxonMuted" } } })
    end
    previous = check.anchor .. moment
    add_check(rows, check)
  end
end

local function stack_row(stack, decider)
  local row = { { "Stack: ", "AxonMuted" } }
  for index, name in ipairs(stack) do
    table.insert(row, { index > 1 and " → " or "", "AxonMuted" })
    table.insert(row, { name, name == decider and "AxonFailed" or nil })
  end
  return #stack > 0 and row or nil
end

---@param preview {stack: string[], result: table?, verdict: table?, refusal: string?, prompt: string?, host: string?}
function M.show(buf, preview)
  local result, rows = preview.result, {}
  if result then
    add_verdict(rows, preview.verdict, result.text)
  elseif preview.prompt then
    table.insert(rows, { { preview.prompt } })
  else
    table.insert(rows, { { "No verdict: ", "AxonWarning" }, { preview.refusal } })
  end
  rows[#rows + 1] = stack_row(preview.stack, result and result.anchor)
  if preview.host then
    local name = vim.fs.basename(preview.host)
    table.insert(rows, { { "Host file: ", "AxonMuted" }, { name }, { "  :AxonHostOff", "AxonMuted" } })
  end
  if result then
    for _, note in ipairs(result.notes or {}) do
      table.insert(rows, { { "note: " .. note, "AxonMuted" } })
    end
    add_checks(rows, result)
  end
  require("axon.rows").write(buf, rows)
end

return M
