-- What needs no server.
local user = require("user")

local function scratch(text)
  vim.cmd("enew!")
  vim.bo.filetype = "axon"
  vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(text, "\n"))
end

local function group_of(words)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. words, "c") > 0, words)
  return vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), true), "name")
end

user.step("filetype", function()
  user.same(vim.filetype.match({ filename = "clinic.axon" }), "axon")
  user.same(vim.filetype.match({ filename = "CLINIC.AXON" }), "axon")
end)

user.step("syntax", function()
  scratch([[
// TODO anchor Not { "
anchor Règle {
    require: source_citation
    confidence_floor: 0.85
    description: "say \"run\" // here
        and } here"
    on_violation: raise Breach
}
/* flow
   hidden */
anchor Unclosed { reject: [pii_exposed]
flow Ask(always: String) -> Reply {
    step First { output: Text }
    if true and not done { return First.output }
    hibernate until "x" 30s
}]])
  for words, group in pairs({
    ["TODO"] = "axonTodo",
    ["anchor Not"] = "axonComment",
    ["anchor Règle"] = "axonAnchorKeyword",
    ["gle {"] = "axonType",
    ["require"] = "axonField",
    ["source_citation"] = "axonCatalog",
    ["confidence_floor"] = "axonField",
    ["85"] = "axonNumber",
    ['\\\\"run'] = "axonEscape",
    ["// here"] = "axonString",
    ["} here"] = "axonString",
    ["raise"] = "axonPolicy",
    ["hidden"] = "axonComment",
    ["pii_exposed"] = "axonCatalog",
    ["flow Ask"] = "axonKeyword",
    ["Ask("] = "axonFunction",
    ["always"] = "axonField",
    ["->"] = "axonOperator",
    ["output:"] = "axonField",
    ["output }"] = "axonField",
    ["true"] = "axonBoolean",
    ["not done"] = "axonOperator",
    ["done"] = "",
    ["return"] = "axonStatement",
    ["30s"] = "axonNumber",
  }) do
    user.same({ words, group_of(words) }, { words, group })
  end
end)

user.step("comments", function()
  scratch("anchor A {}")
  user.press("gcc")
  user.same(user.text(), "// anchor A {}")
  user.press("omore<Esc>")
  user.same(user.lines()[2], "// more")
end)

user.step("indentation while typing", function()
  scratch("")
  user.press('ianchor A {<CR>reject: [<CR>pii_exposed<CR>]<CR>description: "{ [" // (<CR><C-u>}<CR>')
  user.press("orun F()<CR>as P<CR>constrained_by [A]<CR>flow G() {}<Esc>")
  user.same(
    user.text(),
    [[
anchor A {
    reject: [
        pii_exposed
    ]
    description: "{ [" // (
}

run F()
    as P
    constrained_by [A]
flow G() {}]]
  )
end)

user.step("= gives the examples back, and leaves the inside of strings alone", function()
  for _, name in ipairs(vim.fn.glob("*.axon", false, true)) do
    local lines = vim.fn.readfile(name)
    scratch(table.concat(vim.tbl_map(vim.trim, lines), "\n"))
    user.press("gg=G")
    user.same(user.lines(), lines)
  end
  scratch('anchor A {\ndescription: "one {\n  two"\nenforce: always\n}')
  user.press("gg=G")
  user.same(user.text(), 'anchor A {\n    description: "one {\n  two"\n    enforce: always\n}')
end)

user.step("= keeps a field that hangs under its statement", function()
  local text = "step S {\n    navigate Index\n        query: question\n    output: Text\n}"
  scratch(text)
  user.press("gg=G")
  user.same(user.text(), text)
end)

user.step("a buffer with no name is told to get one", function()
  vim.cmd("AxonDryRun")
  user.shows(user.said, "this buffer has no name")
end)

user.step("help, with no :helptags run", function()
  for _, topic in ipairs({ "axon", ":AxonDryRun", ":AxonSaveCase", ":AxonTest", "axon-install", "axon-details" }) do
    vim.cmd.help(topic)
    user.same(vim.fn.expand("%:t"), "axon.txt")
    user.shows(vim.api.nvim_get_current_line, "*" .. topic .. "*")
  end
  local folder = vim.fn.expand("%:p:h")
  local shipped = vim.fn.readfile(folder .. "/tags")
  vim.cmd.helptags(folder)
  user.same(shipped, vim.fn.readfile(folder .. "/tags"))
end)

user.finish()
