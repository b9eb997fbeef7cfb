-- The details buffer: what a case holds besides the candidate, as `key: value` lines.
local M = {}

local namespace = vim.api.nvim_create_namespace("axon.details")

--- In the order in which they are asked for. `field` is the case's field that the line fills.
local KEYS = {
  { key = "input", field = "input", hint = "what the first step receives" },
  { key = "confidence", field = "confidence", hint = "0 to 1" },
  { key = "evidence", field = "evidence", hint = "a path from the .axon file" },
  { key = "chunk", field = "evidence", hint = "or a retrieved text" },
  { key = "sample", field = "samples", hint = "another output, same input" },
  { key = "access", field = "accesses", hint = "what was read, legal basis; or []" },
  { key = "retry", field = "retries", hint = "the model's next attempt" },
}

local function about(key)
  return vim.iter(KEYS):find(function(each)
    return each.key == key
  end)
end

---@class axon.Passage a text, and where each of its lines stands in a buffer
---@field buf integer
---@field row integer of the first line, from 0
---@field lines string[]
---@field margins integer[] the bytes before each line; 0 where missing

---@class axon.Entry: axon.Passage
---@field head integer the row of its key
---@field key string
---@field qualifier string? what stands between the key and the colon: a chunk's source, a retry's confidence
---@field text string

local function is_blank(line)
  return not line:find("%S")
end

--- Nil for what is not plainly a number.
local function number_in(typed)
  return #typed < 20 and typed:find("^%-?%d*[.,]?%d*$") and tonumber((typed:gsub(",", "."))) or nil
end

--- The shortest that `number_in` reads back as it is. A rounded confidence could cross a floor.
local function as_decimal(number)
  for digits = 1, 16 do
    if tonumber(("%." .. digits .. "f"):format(number)) == number then
      return ("%." .. digits .. "f"):format(number)
    end
  end
  return ("%.17f"):format(number)
end

local function is_head(key, qualifier)
  key = (key or ""):lower()
  return about(key) and (qualifier == "" or key == "chunk" or (key == "retry" and number_in(qualifier)))
end

---@return axon.Entry[] entries
---@return string? fault the first line that is not understood
local function parse(buf)
  local entries, fault = {}, nil
  for number, line in ipairs(vim.api.nvim_buf_get_lines(buf, 0, -1, true)) do
    local last, indent = entries[#entries], line:match("^\t") or line:match("^  ?")
    local key, qualifier, value = line:match("^(%a+)%s*(.-)%s*: (.*)$")
    if not is_head(key, qualifier) then
      key, qualifier, value = line:match("^(%a+)%s*(.-)%s*:(.*)$")
    end
    key = key and key:lower()
    if last and (indent or is_blank(line)) then
      table.insert(last.lines, line:sub(#(indent or "") + 1))
      table.insert(last.margins, #(indent or ""))
    elseif is_head(key, qualifier) then
      local entry = { buf = buf, row = number - 1, key = key, lines = { value }, margins = { #line - #value } }
      entry.qualifier = qualifier ~= "" and qualifier or nil
      table.insert(entries, entry)
    elseif not is_blank(line) then
      fault = fault
        or ("Line %d of the details needs a key such as `sample:`, or an indent to continue the line above."):format(
          number
        )
    end
  end
  for _, entry in ipairs(entries) do
    while #entry.lines > 1 and is_blank(entry.lines[#entry.lines]) do
      table.remove(entry.lines)
    end
    entry.head = entry.row
    if #entry.lines > 1 and is_blank(entry.lines[1]) then
      table.remove(entry.lines, 1)
      table.remove(entry.margins, 1)
      entry.row = entry.row + 1
    end
    entry.text = table.concat(entry.lines, "\n")
  end
  return entries, fault
end

local function add(case, field, item)
  case[field] = case[field] or {}
  table.insert(case[field], item)
end

local function set(case, entry, value)
  if case[entry.key] ~= nil then
    return ("The details give `%s` twice. Keep one line."):format(entry.key)
  end
  case[entry.key] = value
end

--- Each puts an entry into the case, and may return a fault.
local READERS = {
  input = function(case, entry)
    return set(case, entry, entry.text)
  end,
  confidence = function(case, entry)
    -- What is no number goes as typed, for the server to refuse in its own words.
    local typed = vim.trim(entry.text)
    return set(case, entry, number_in(typed) or typed)
  end,
  evidence = function(case, entry)
    local path = vim.trim(entry.text)
    return set(case, entry, path == "[]" and {} or path)
  end,
  chunk = function(case, entry)
    local source = entry.qualifier or ("source%d"):format(#(case.chunks or {}) + 1)
    local id, document = source:match("^(.-) @ (.+)$")
    if id then
      return add(case, "chunks", { id = id, source = document, text = entry.text })
    end
    local earlier = #vim.tbl_filter(function(chunk)
      return (chunk.source or chunk.id) == source
    end, case.chunks or {})
    local chunk = earlier == 0 and { id = source } or { id = ("%s#%d"):format(source, earlier + 1), source = source }
    add(case, "chunks", vim.tbl_extend("error", chunk, { text = entry.text }))
  end,
  sample = function(case, entry)
    add(case, "samples", entry.text)
  end,
  access = function(case, entry)
    if vim.trim(entry.text) == "[]" then
      case.accesses = case.accesses or {}
      return
    end
    local resource, basis = entry.text:match("^(.*),(.*)$")
    basis = basis and not is_blank(basis) and vim.trim(basis) or nil
    add(case, "accesses", { resource = vim.trim(resource or entry.text), legal_basis = basis })
  end,
  retry = function(case, entry)
    local confidence = entry.qualifier and number_in(entry.qualifier)
    add(case, "retries", confidence and { output = entry.text, confidence = confidence } or entry.text)
  end,
}

--- The fields of a case that are filled in and among `needs`.
---@return table fields
---@return axon.Entry[] judged the entries whose text the stack may find fault with
---@return string? fault
function M.read(buf, needs)
  local entries, fault = parse(buf)
  local case, judged = {}, {}
  for _, entry in ipairs(entries) do
    if vim.list_contains(needs, about(entry.key).field) and not is_blank(entry.text) then
      fault = READERS[entry.key](case, entry) or fault
      if entry.key == "input" or entry.key == "retry" then
        table.insert(judged, entry)
      end
    end
  end
  if case.chunks and case.evidence then
    fault = "The details have both `evidence` and `chunk`. Empty one of them."
  end
  case.evidence, case.chunks = case.evidence or case.chunks, nil
  return case, judged, fault
end

--- Adds a line for each of `needs` that has none, and drops the other lines if they are empty.
function M.ask_for(buf, needs)
  local entries, present = parse(buf), {}
  for entry in vim.iter(entries):rev() do
    present[entry.key] = true
    if is_blank(entry.text) and not vim.list_contains(needs, about(entry.key).field) then
      vim.api.nvim_buf_set_lines(buf, entry.head, entry.head + 1, true, {})
    end
  end
  for _, each in ipairs(KEYS) do
    if vim.list_contains(needs, each.field) and not present[each.key] then
      vim.api.nvim_buf_set_lines(buf, M.is_empty(buf) and 0 or -1, -1, true, { each.key .. ": " })
    end
  end
end

--- Replaces the buffer's lines with those that `M.read` takes for these fields.
function M.write(buf, case)
  local lines = {}
  local function put(head, text)
    if text then
      vim.list_extend(lines, vim.split(head .. ": " .. tostring(text):gsub("\n", "\n  "), "\n"))
    end
  end
  -- A colon and a space would end the name, and a line end the entry.
  local function name(text)
    return (text:gsub("%s+", " "):gsub(": ", ":"))
  end
  put("input", case.input)
  put("confidence", case.confidence and as_decimal(case.confidence))
  put("evidence", type(case.evidence) == "string" and case.evidence or vim.deep_equal(case.evidence, {}) and "[]")
  for _, chunk in ipairs(type(case.evidence) == "table" and case.evidence or {}) do
    put("chunk " .. name(chunk.id) .. (chunk.source ~= chunk.id and " @ " .. name(chunk.source) or ""), chunk.text)
  end
  for _, sample in ipairs(case.samples or {}) do
    put("sample", sample)
  end
  put("access", vim.deep_equal(case.accesses, {}) and "[]")
  for _, access in ipairs(case.accesses or {}) do
    put("access", access.resource .. ", " .. (access.legal_basis or ""))
  end
  for _, retry in ipairs(case.retries or {}) do
    put("retry" .. (retry.confidence and " " .. as_decimal(retry.confidence) or ""), retry.output)
  end
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
end

function M.is_empty(buf)
  return vim.iter(vim.api.nvim_buf_get_lines(buf, 0, -1, true)):all(is_blank)
end

--- Colours the keys, and says beside a line what goes there, or that it is not read.
function M.annotate(buf, needs)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, entry in ipairs((parse(buf))) do
    local is_read = vim.list_contains(needs, about(entry.key).field)
    local hint = not is_read and "not read by this stack" or is_blank(entry.text) and about(entry.key).hint
    vim.api.nvim_buf_set_extmark(buf, namespace, entry.head, 0, {
      end_col = #entry.key,
      hl_group = is_read and "AxonKey" or "AxonMuted",
      virt_text = hint and { { hint, "AxonMuted" } } or nil,
    })
  end
end

local function paths_from(folder, typed)
  local parent, paths = typed:match("^.*/") or "", {}
  for name, kind in vim.fs.dir(vim.fs.joinpath(folder, parent)) do
    table.insert(paths, parent .. name .. (kind == "directory" and "/" or ""))
  end
  return paths
end

--- 'omnifunc': a key, a path after `evidence:`, or a legal basis after the comma of `access:`.
function M.complete(is_finding_start, typed)
  local before = vim.api.nvim_get_current_line():sub(1, vim.fn.col(".") - 1)
  local to_path, to_basis = before:match("^evidence:%s*"), before:match("^access:.*,%s*")
  if is_finding_start == 1 then
    local lead = to_path or to_basis
    return lead and #lead or before:find("^%a*$") and 0 or -3
  end
  local offers = to_basis and require("axon.words").legal_bases
    or to_path and paths_from(vim.fs.dirname(vim.api.nvim_buf_get_name(vim.b.axon_program)), typed)
    or vim.tbl_map(function(each)
      return each.key .. ": "
    end, KEYS)
  return vim.tbl_filter(function(offer)
    return vim.startswith(offer:lower(), typed:lower())
  end, offers)
end

return M
