-- Highlights the words at fault. The server counts code points in a text; a buffer counts bytes in a line.
local M = {}

local namespace = vim.api.nvim_create_namespace("axon.findings")
local MOST_MARKS = 1000

--- Gives each finding of a preview the `words` that it is about, and their bytes as `from` and `to`, counted from 0.
function M.locate(preview)
  local starts = {}
  for _, check in ipairs(preview.result.checks) do
    local text = preview.texts[check.text + 1]
    for _, finding in ipairs(check.findings) do
      if finding["end"] > finding.start then
        if not starts[text] then
          starts[text] = {}
          for byte in text:gmatch("()[^\128-\191]") do
            table.insert(starts[text], byte - 1)
          end
        end
        finding.from, finding.to = starts[text][finding.start + 1] or #text, starts[text][finding["end"] + 1] or #text
        finding.words = text:sub(finding.from + 1, finding.to)
      end
    end
  end
end

---@param passage axon.Passage
local function position(passage, byte)
  for index, line in ipairs(passage.lines) do
    if byte <= #line then
      return passage.row + index - 1, (passage.margins[index] or 0) + byte
    end
    byte = byte - #line - 1
  end
end

function M.clear(buf)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

local function findings_in(preview, text, phase)
  local found = {}
  for _, check in ipairs(preview.result.checks) do
    if check.phase == phase and preview.texts[check.text + 1] == text then
      for _, finding in ipairs(check.findings) do
        found[#found + 1] = finding.words and finding
      end
    end
  end
  return vim.list_slice(found, 1, MOST_MARKS)
end

--- Marks what the preview, once located, found in this passage.
---@param passage axon.Passage
---@param phase "input"|"output"
function M.show(preview, passage, phase)
  local findings = findings_in(preview, table.concat(passage.lines, "\n"), phase)
  for _, finding in ipairs(findings) do
    -- A wrong dose is often inside a claim that is marked too, and must still stand out.
    local is_inner = vim.iter(findings):any(function(other)
      return other.from <= finding.from and finding.to <= other.to and #other.words > #finding.words
    end)
    local row, column = position(passage, finding.from)
    local end_row, end_col = position(passage, finding.to)
    local group = is_inner and "AxonOffendingInner" or "AxonOffending"
    local mark = { end_row = end_row, end_col = end_col, hl_group = group }
    vim.api.nvim_buf_set_extmark(passage.buf, namespace, row, column, mark)
  end
end

return M
