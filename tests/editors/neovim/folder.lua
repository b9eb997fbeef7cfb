-- What the server knows of files that are hidden, or not loaded at all.
local user = require("user")

local PRIVACY = { "anchor Private { require: legal_basis_present reject: [pii_exposed] }" }
local DESK = { "import privacy.{Private}", "flow Reply() { }", "run Reply() constrained_by [Private]" }
local CASE = {
  "[[case]]",
  'name = "an address"',
  'run = "Reply"',
  'output = "Write to ana@gmail.com."',
  "accesses = []",
  'expect = "raised"',
}

local function problems()
  local found = vim.tbl_map(function(each)
    return ("%s:%d %s"):format(vim.fs.basename(vim.fn.bufname(each.bufnr)), each.lnum + 1, each.code)
  end, vim.diagnostic.get(nil, { severity = { min = vim.diagnostic.severity.WARN } }))
  table.sort(found)
  return found
end

user.step("a file that is not loaded has its diagnostics, as the disk has it", function()
  vim.fn.writefile({ "", "anchor A { require: nope }" }, "closed.axon")
  vim.fn.writefile(DESK, "desk.axon")
  vim.fn.writefile(CASE, "desk.cases.toml")
  user.open("privacy.axon", PRIVACY)
  user.becomes(problems, { "closed.axon:2 unknown-catalog-value" })
  vim.fn.delete("closed.axon")
  user.becomes(problems, {})
end)

user.step("a hidden importer follows its module, and each mark shows once", function()
  user.open("desk.axon")
  vim.cmd.buffer("privacy.axon")
  user.fill("privacy.axon", { (PRIVACY[1]:gsub("exposed", "exposd")) })
  user.becomes(problems, { "desk.axon:1 broken-import", "privacy.axon:1 unknown-catalog-value" })
  user.fill("privacy.axon", PRIVACY)
  user.becomes(problems, {})
end)

user.step("a shared anchor has the tally of its importers' cases, and :AxonTest runs them", function()
  user.fill("privacy.axon", { "", (PRIVACY[1]:gsub("reject: %b[]", "")) })
  user.shows(user.screen, "1 fails")
  vim.cmd("AxonTest")
  user.shows(user.said, "0 of 1 passed in desk.cases.toml.")
  user.same(vim.fs.basename(vim.fn.bufname(vim.fn.getqflist()[1].bufnr)), "desk.cases.toml")
  vim.cmd.cclose()
  user.fill("privacy.axon", PRIVACY)
  user.becomes(problems, {})
end)

user.step("a mistake in a case file or in the settings is on its line there", function()
  user.open("desk.cases.toml")
  user.press("3GcwRun<Esc>")
  user.becomes(user.diagnostics, { "invalid-case Run" })
  user.press("u")
  user.open("axon-lsp.toml")
  user.press("ggOexclud = []<Esc>")
  user.becomes(problems, { "axon-lsp.toml:1 invalid-config" })
  user.press("u")
  user.becomes(problems, {})
end)

user.step("hover says what an anchor guards", function()
  vim.cmd.buffer("privacy.axon")
  user.go_to("privacy.axon", "Private")
  user.press("K")
  user.shows(user.screen, "on line 3 of")
  vim.cmd.fclose()
end)

user.step("a move, made as a file manager makes it, takes imports and cases along", function()
  local function move(old, new)
    local client = vim.lsp.get_clients({ name = "axon" })[1]
    local paths = { oldUri = vim.uri_from_fname(vim.fs.abspath(old)), newUri = vim.uri_from_fname(vim.fs.abspath(new)) }
    local answer = client:request_sync("workspace/willRenameFiles", { files = { paths } }, user.PATIENCE_MS)
    vim.lsp.util.apply_workspace_edit(answer.result, client.offset_encoding)
    vim.lsp.util.rename(vim.fs.abspath(old), vim.fs.abspath(new))
    vim.cmd("silent wall")
  end
  vim.cmd("AxonDryRun Private")
  user.fill("axon://candidate", { "Write to ana@gmail.com." })
  user.becomes(user.headline, "raised AnchorBreachError, by anchor Private")
  move("privacy.axon", "rules/privacy.axon")
  move("desk.axon", "front_desk.axon")
  user.same(vim.fn.readfile("front_desk.axon")[1], "import rules.privacy.{Private}")
  user.same(vim.fn.readfile("front_desk.cases.toml"), CASE)
  user.fill("rules/privacy.axon", { (PRIVACY[1]:gsub("}", "on_violation: warn }")) })
  user.becomes(user.headline, "handled warn, by anchor Private")
  user.becomes(problems, { "front_desk.axon:1 failing-case", "privacy.axon:1 failing-case" })
end)

user.finish()
