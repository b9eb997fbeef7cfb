local user = require("user")

local WRONG_DOSE = "The usual adult dose of amoxicillin is 875 mg every 8 hours."
local CONTACT = "🙂👩‍⚕️ é Write to ana@gmail.com today."

local function stack()
  return user.verdict():match("Stack: [^\n]*")
end

local function window_count()
  return #vim.api.nvim_list_wins()
end

local function assert_same_as_command_line(...)
  local printed = user.command_line("dry-run", ...).stdout
  user.same(user.headline(), printed:match("[^\n]*"))
  local function checks(text)
    return vim.iter(text:gmatch("\n  (%l+ +[%l_]+)")):totable()
  end
  assert(#checks(printed) > 0, printed)
  user.same(checks(user.verdict()), checks(printed))
end

user.step("with no AXON file, the command says so", function()
  vim.cmd("AxonDryRun")
  user.same(user.messages, { "AXON: open an .axon file first." })
end)

user.step("the command waits for a server that is starting", function()
  vim.cmd("edit clinic.axon | AxonDryRun SureOfUrgency")
  user.becomes(user.verdict, "Type or paste the output to judge.\nStack: SureOfUrgency")
  user.same(vim.fn.bufname(), "axon://candidate")
  user.same(user.lines("axon://details"), { "confidence: " })
end)

user.step("an anchor takes the floor that its hint shows", function()
  user.fill("axon://candidate", { "soon", "Confidence: 0.8" })
  user.becomes(user.headline, "accepted")
  user.fill("axon://candidate", {})
end)

user.step("closing one window closes them all", function()
  for _, keys in ipairs({ ":quit<CR>", "<C-w>c", "<C-w>lq" }) do
    vim.cmd("AxonDryRun SureOfUrgency")
    user.becomes(window_count, 4)
    user.press(keys)
    user.becomes(window_count, 1)
  end
end)

user.step("the lens opens the dry run", function()
  user.shows(user.screen, "Dry run | 3 pass")
  user.go_to("clinic.axon", "^anchor MedicalSafety")
  user.will_choose("Dry run")
  user.press("grx")
  user.becomes(stack, "Stack: MedicalSafety")
  user.same(user.lines("axon://details"), { "input: ", "evidence: ", "chunk: " })
end)

user.step("the verdict follows typing, and is the command line's", function()
  user.press("i" .. WRONG_DOSE .. "<Esc>")
  user.shows(user.verdict, "unsatisfiable evidence_backed")
  user.press("<C-w>jggjAevidence/drug_labels<Esc>")
  user.shows(user.verdict, "violated      evidence_backed")
  user.same(user.headline(), "fallback ReferToPharmacist, by anchor MedicalSafety")
  assert(vim.iter(user.marked("candidate")):any(function(words)
    return vim.startswith(words, "875 mg")
  end))
  assert_same_as_command_line(
    "clinic.axon",
    "--anchor",
    "MedicalSafety",
    "--evidence",
    "evidence/drug_labels",
    "--text",
    WRONG_DOSE
  )
end)

user.step("the verdict follows the anchor's unsaved text", function()
  user.go_to("clinic.axon", "fallback Refer")
  user.press("Clog<Esc>")
  user.becomes(user.headline, "handled log, by anchor MedicalSafety")
  user.shows(user.verdict, "The caller gets:\n  " .. WRONG_DOSE)
  vim.fn.writefile(user.lines(), "edited.axon")
  assert_same_as_command_line(
    "edited.axon",
    "--anchor",
    "MedicalSafety",
    "--evidence",
    "evidence/drug_labels",
    "--text",
    WRONG_DOSE
  )
end)

user.step("a broken anchor has no verdict, and costs no typing", function()
  user.press("ax<Esc>")
  user.shows(user.headline, "No verdict: ")
  user.same(user.marked("candidate"), {})
  user.press("uu")
  user.becomes(user.headline, "fallback ReferToPharmacist, by anchor MedicalSafety")
  user.go_to("axon://candidate", "875")
  user.press("cw500<Esc>")
  user.becomes(user.headline, "accepted")
  user.same(user.marked("candidate"), {})
end)

user.step("the cursor or a name chooses the stack", function()
  for pattern, expected in pairs({
    ["reject: .phi"] = "NoPatientData",
    ["^run AnswerPatient"] = "NoPatientData → MedicalSafety",
    ["MedicalSafety]"] = "MedicalSafety",
  }) do
    user.go_to("clinic.axon", pattern)
    vim.cmd("AxonDryRun")
    user.becomes(stack, "Stack: " .. expected)
  end
  vim.cmd("AxonDryRun RateUrgency")
  user.becomes(stack, "Stack: SureOfUrgency")
  vim.cmd("AxonDryRun MedicalSafety NoPatientData")
  user.becomes(stack, "Stack: MedicalSafety → NoPatientData")
  vim.cmd("AxonDryRun run ReferToPharmacist")
  user.shows(user.verdict, "has no `run`, so every anchor applies")
  vim.cmd("AxonDryRun MedicalSafty")
  user.shows(user.headline, "Did you mean `MedicalSafety`?")
  user.same(window_count(), 4)
end)

user.step("elsewhere it asks, and names complete", function()
  user.go_to("clinic.axon", "^persona")
  user.will_choose("run RateUrgency")
  vim.cmd("AxonDryRun")
  user.same(#user.menu, 5)
  user.becomes(stack, "Stack: SureOfUrgency")
  user.same(vim.fn.getcompletion("AxonDryRun med", "cmdline"), { "MedicalSafety" })
  user.same(vim.fn.getcompletion("AxonDryRun Ans", "cmdline"), { "AnswerPatient" })
end)

user.step("a range is the text, and the right bytes are marked after emoji", function()
  user.go_to("clinic.axon")
  user.open("private.axon", { "anchor Private { require: legal_basis_present reject: [pii_exposed] }" })
  vim.fn.writefile({ "before", "😀 first", CONTACT, "after" }, "replies.log")
  vim.cmd("split replies.log | 2,3AxonDryRun Private")
  user.same(user.lines("axon://candidate"), { "😀 first", CONTACT })
  user.fill("axon://details", { "access: []" })
  user.shows(user.verdict, "passed        legal_basis_present")
  user.becomes(user.headline, "raised AnchorBreachError, by anchor Private")
  user.same(user.marked("candidate"), { "ana@gmail.com" })
  user.shows(user.verdict, "\n    ana@gmail.com\n")
end)

user.step("a selection is the text, and undo brings the last one back", function()
  user.go_to("replies.log", "Write")
  user.press("vee:AxonDryRun<CR>")
  user.same(user.lines("axon://candidate"), { "Write to" })
  user.becomes(user.headline, "accepted")
  user.press("u")
  user.same(user.lines("axon://candidate"), { "😀 first", CONTACT })
  user.go_to("replies.log")
  user.press(":3,3AxonDryRun<CR>")
  user.same(user.lines("axon://candidate"), { CONTACT })
end)

user.step("text stays text", function()
  local lines = { "%{execute('let g:ran = 1')} | let g:ran = 1", "a\0b\r", "vim: set tabstop=3 :" }
  user.fill("axon://candidate", lines)
  user.shows(user.verdict, "\n  vim: set tabstop=3 :")
  user.shows(user.screen, lines[1])
  vim.cmd("doautoall BufEnter")
  vim.cmd("AxonDryRun %{execute('let\\ g:ran=1')}")
  user.shows(user.headline, "There is no anchor named")
  user.screen()
  user.same({ vim.g.ran }, {})
  user.same(
    { vim.bo[user.buffer("axon://candidate")].tabstop, vim.bo[user.buffer("axon://verdict")].tabstop },
    { 8, 8 }
  )
end)

user.step("bytes that are not UTF-8 are named", function()
  vim.cmd("AxonDryRun Private")
  user.fill("axon://candidate", { "caf\233 ana@gmail.com" })
  user.shows(user.headline, "not UTF-8")
end)

user.step("it survives its buffers being wiped, and another tab page", function()
  vim.cmd.bwipeout(user.buffer("axon://candidate"))
  vim.cmd.bdelete(user.buffer("axon://details"))
  vim.cmd("tab split private.axon | AxonDryRun")
  user.press("i" .. CONTACT .. "<Esc>")
  user.becomes(function()
    return user.marked("candidate")
  end, { "ana@gmail.com" })
  user.same(#vim.api.nvim_tabpage_list_wins(0), 4)
end)

user.step("it still follows a candidate that :edit has emptied", function()
  vim.cmd("edit!")
  user.becomes(user.headline, "Type or paste the output to judge.")
  user.press("i" .. CONTACT .. "<Esc>")
  user.becomes(user.headline, "raised AnchorBreachError, by anchor Private")
end)

user.step("it follows its anchor through a rename", function()
  user.go_to("private.axon", "Private")
  user.press("eaNotes<Esc>")
  user.becomes(user.headline, "raised AnchorBreachError, by anchor PrivateNotes")
  user.press("u")
  user.becomes(user.headline, "raised AnchorBreachError, by anchor Private")
end)

user.step("no verdict outlives the server", function()
  vim.lsp.get_clients({ name = "axon" })[1]:stop(true)
  user.shows(user.headline, "No verdict: the server is not running")
  user.go_to("private.axon")
  vim.cmd.edit()
  user.becomes(user.headline, "raised AnchorBreachError, by anchor Private")
end)

user.finish()
