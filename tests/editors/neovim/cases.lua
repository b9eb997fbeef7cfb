local user = require("user")

local NAME = 'a "dose" | %{g:x} 🙂'

local function on_disk()
  return table.concat(vim.fn.readfile("clinic.cases.toml"), "\n")
end

local function quickfix()
  return vim.tbl_map(function(item)
    return ("%s:%d %s"):format(vim.fs.basename(vim.fn.bufname(item.bufnr)), item.lnum, item.text)
  end, vim.fn.getqflist())
end

local function test(summary)
  user.messages = {}
  vim.cmd("AxonTest")
  user.shows(user.said, summary)
end

user.step("passing cases leave another quickfix list alone", function()
  vim.cmd.edit("clinic.axon")
  vim.fn.setqflist({ { filename = "host.py", lnum = 1, text = "mine" } })
  test("8 of 8 passed in clinic.cases.toml.")
  user.same(quickfix(), { "host.py:1 mine" })
end)

user.step("failures on unsaved text fill the list, and a fix clears it", function()
  user.go_to("clinic.axon", "escalate")
  user.press("cwlog<Esc>")
  test("7 of 8 passed")
  local line = vim.fn.index(vim.fn.readfile("clinic.cases.toml"), 'name = "an unsure rating goes to a nurse"')
  user.same(#quickfix(), 1)
  user.shows(function()
    return quickfix()[1]
  end, ("clinic.cases.toml:%d an unsure rating goes to a nurse: expected handled"):format(line))
  user.same(vim.bo.buftype, "quickfix")
  user.go_to("clinic.axon")
  user.shows(user.screen, "1 passes, 1 fails")
  user.press("u")
  test("8 of 8 passed")
  user.same({ quickfix(), #vim.api.nvim_list_wins() }, { {}, 1 })
end)

user.step("there must be a verdict to save", function()
  vim.cmd("AxonSaveCase early")
  user.shows(user.said, "there is no dry run to save")
  vim.cmd("AxonDryRun RateUrgency")
  vim.cmd("AxonSaveCase blank")
  user.shows(user.said, "not saved. Type or paste the output")
end)

user.step("a saved case passes on the command line, and the lens counts it", function()
  user.go_to("clinic.axon", "^anchor SureOfUrgency")
  user.press("zz")
  user.shows(user.screen, "Dry run | 2 pass")
  user.fill("axon://candidate", { "urgent 🙂", 'say """' })
  user.fill("axon://details", { "confidence: 0.3" })
  vim.cmd("AxonSaveCase " .. NAME)
  user.shows(user.said, "saved in clinic.cases.toml, line ")
  user.shows(on_disk, 'target = "escalate", anchor = "SureOfUrgency"')
  local done = user.command_line("test", "clinic.axon", "-k", NAME)
  user.same({ done.code, done.stdout:find("1 passed") ~= nil }, { 0, true })
  user.shows(user.screen, "Dry run | 3 pass")
end)

user.step("an open case file is written if it was clean; the name is asked for", function()
  vim.cmd.vsplit()
  user.open("clinic.cases.toml")
  vim.ui.input = function(options, answer)
    answer(options.default)
  end
  user.fill("axon://candidate", { "soon", "enough" })
  vim.cmd("AxonSaveCase")
  user.shows(user.said, "saved in")
  user.shows(on_disk, 'name = "soon enough"')
  user.same(vim.bo.modified, false)
end)

user.step("unsaved changes to it count, and are not written", function()
  user.go_to("clinic.cases.toml", 'expect = "accepted"')
  user.press('ci"raised<Esc>')
  vim.cmd("AxonSaveCase third")
  user.shows(user.said, "Write that buffer to keep it.")
  user.shows(user.text, 'name = "third"')
  assert(not on_disk():find("third"))
  test("10 of 11 passed")
end)

user.step("a broken case file is one item, at its line", function()
  user.fill("clinic.cases.toml", { "[[case]]", "name = " })
  test("clinic.cases.toml has an error")
  user.same({ #quickfix(), vim.fn.getqflist()[1].lnum }, { 1, 2 })
end)

user.step("from a case file whose program is not open, and with no cases", function()
  user.go_to("clinic.cases.toml")
  vim.cmd("edit support_desk.cases.toml")
  test("passed in support_desk.cases.toml.")
  user.open("bare.axon", { "anchor A { require: source_citation }" })
  test("no saved cases")
end)

user.finish()
