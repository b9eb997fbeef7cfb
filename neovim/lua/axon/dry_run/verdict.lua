-- The verdict buffer's text. It uses the command line's words, so that the two read alike.
local M = {}

local namespace = vim.api.nvim_create_namespace("axon.verdict")

local MOST_FINDINGS = 10
local MOST_QUOTED = 80
local MOST_REPLY = 2000
local STATUS = { passed = "AxonPassed", violated = "AxonFailed", unsatisfiable = "AxonWarning", skipped = "AxonMuted" }
local OUTCOME = { accepted = "AxonPassed", raised = "AxonFailed" }

---@alias axon.Row {[1]: string, [2]: string?}[] pieces of text, each with its highlight group

local function shortened(text, most)
  local kept = vim.fn.strcharpart((text:gsub("%z", " ")), 0, most)
  return #kept < #text and kept .. "…" or kept
end

local function headline(result)
  local row = { { result.outcome, OUTCOME[result.outcome] or "AxonWarning" } }
  if result.target then
    table.insert(row, { " " .. result.target, "AxonName" })
  end
  local was_retried = vim.iter(result.checks):any(function(check)
    return check.attempt > 0
  end)
  table.insert(row, { result.anchor and ", by anchor " .. result.anchor or was_retried and ", on a retry" or "" })
  return row
end

local function without_text(result)
  if result.outcome == "fallback" then
    return ("The caller gets the reply of the flow %s, which a dry run does not execute."):format(result.target)
  elseif result.outcome == "raised" then
    return ("The caller gets no text: %s is raised."):format(result.target)
  elseif result.target == "retry" then
    return "The caller gets no text yet: the model is asked again. Fill in `retry:` to see what follows."
  elseif result.target == "escalate" then
    return "The caller gets no text: the matter goes to the host."
  end
  return "The step gets its input."
end

local function add_reply(rows, result)
  if not result.text then
    return table.insert(rows, { { without_text(result) } })
  end
  table.insert(rows, { { "The caller gets:" } })
  for line in vim.gsplit(shortened(result.text, MOST_REPLY), "\n") do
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
    local moment = " on the " .. check.phase .. (check.attempt > 0 and ", retry " .. check.attempt or "")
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

---@param rows axon.Row[]
local function write(buf, rows)
  local lines, marks = {}, {}
  for index, row in ipairs(rows) do
    local line = ""
    for _, piece in ipairs(row) do
      marks[#marks + 1] = piece[2] and { index - 1, #line, #line + #piece[1], piece[2] }
      line = line .. piece[1]:gsub("\n", " ")
    end
    lines[index] = line
  end
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  vim.bo[buf].modifiable = false
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(buf, namespace, mark[1], mark[2], { end_col = mark[3], hl_group = mark[4] })
  end
end

---@param preview {stack: string[], result: table?, refusal: string?, prompt: string?}
function M.show(buf, preview)
  local result, rows = preview.result, {}
  if result then
    table.insert(rows, headline(result))
    add_reply(rows, result)
  elseif preview.prompt then
    table.insert(rows, { { preview.prompt } })
  else
    table.insert(rows, { { "No verdict: ", "AxonWarning" }, { preview.refusal } })
  end
  rows[#rows + 1] = stack_row(preview.stack, result and result.anchor)
  if result then
    for _, note in ipairs(result.notes or {}) do
      table.insert(rows, { { "note: " .. note, "AxonMuted" } })
    end
    add_checks(rows, result)
  end
  write(buf, rows)
end

return M
