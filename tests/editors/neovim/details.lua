-- The lines beside the candidate.
local user = require("user")

local function start(fields, candidate)
  user.fill("rules.axon", { ("anchor Rule { %s }"):format(fields) })
  vim.cmd("AxonDryRun Rule")
  user.fill("axon://details", {})
  user.fill("axon://candidate", { candidate })
end

local function asks_for(lines)
  user.becomes(function()
    return user.lines("axon://details")
  end, lines)
end

local function gives(lines, words)
  user.fill("axon://details", lines)
  user.shows(user.verdict, words)
end

user.open("rules.axon", {})

user.step("a file with no anchor says so", function()
  vim.cmd("AxonDryRun")
  user.same(user.messages, { "AXON: this file has no anchor and no `run`." })
end)

user.step("confidence", function()
  start("require: confidence_floor confidence_floor: 0.8", "Yes.")
  asks_for({ "confidence: " })
  user.shows(user.screen, "0 to 1")
  gives({ "confidence: 0.8" }, "accepted")
  gives({ "Confidence:,5 " }, "violated      confidence_floor")
  gives({ "confidence: nan" }, "No verdict: `confidence`")
  gives({ "confidence: 0.9", "confidence: 0.1" }, "give `confidence` twice")
  gives({ "confidence: 0.9", "confidance: 0.1" }, "Line 2 of the details")
end)

user.step("a new need gets its line as the anchor is edited, and an old one is not sent", function()
  user.fill("axon://details", { "confidence: high" })
  user.fill("rules.axon", { "anchor Rule { require: deterministic }" })
  asks_for({ "confidence: high", "sample: " })
  user.shows(user.screen, "not read by this stack")
  user.shows(user.verdict, "unsatisfiable deterministic")
end)

user.step("samples, over several lines", function()
  user.fill("axon://candidate", { "one", "", " two: x" })
  gives({ "sample: one", "", "   two: x", "", "sample:", "\tone", "", "\t two: x" }, "accepted")
  gives({ "sample: one", "", "   two: x", "sample: one" }, "violated      deterministic")
end)

user.step("chunks, and their sources", function()
  local claim = "The bridge opened in 1932."
  start("require: cross_referenced", claim)
  asks_for({ "input: ", "evidence: ", "chunk: " })
  gives({ "chunk: " .. claim, "chunk: " .. claim }, "accepted")
  gives(
    { "chunk https://a.example: " .. claim, "chunk https://a.example: " .. claim },
    "violated      cross_referenced"
  )
  gives({ "evidence: []" }, "unsatisfiable cross_referenced")
  gives({ "evidence: evidence", "chunk: " .. claim }, "both `evidence` and `chunk`")
  gives({ "evidence: .." }, "outside")
end)

user.step("accesses, and completion", function()
  start("require: legal_basis_present", "Hello.")
  asks_for({ "access: " })
  user.shows(user.verdict, "unsatisfiable legal_basis_present")
  gives({ "access: []" }, "accepted")
  gives({ "access: patient records" }, "violated      legal_basis_present")
  user.go_to("axon://details")
  user.press("A, hip<C-x><C-o><Esc>oevi<C-x><C-o>evidence/d<C-x><C-o><Esc>")
  user.same(user.lines(), { "access: patient records, HIPAA.164_502", "evidence: evidence/drug_labels/" })
  user.shows(user.verdict, "accepted")
end)

user.step("an input is marked where it was typed", function()
  start("require: legal_basis_present reject: [pii_exposed] enforce: always", "Hello.")
  asks_for({ "input: ", "access: " })
  gives(
    { "input: 🙂 I am", "  é🙂 ana@gmail.com", "access: []" },
    "Rule on the input\n  passed        legal_basis_present\n  violated"
  )
  user.same({ user.marked("details"), user.marked("candidate") }, { { "ana@gmail.com" }, {} })
end)

user.step("an input alone gets its verdict", function()
  user.fill("axon://candidate", {})
  gives({ "input: Hello.", "access: []" }, "accepted\nThe step gets its input.")
  gives({ "input: I am ana@gmail.com", "access: []" }, "raised AnchorBreachError")
end)

user.step("under on_input the candidate is the input", function()
  start("require: legal_basis_present reject: [pii_exposed] enforce: on_input", "🙂 bo@gmail.com")
  asks_for({ "access: " })
  user.becomes(function()
    return user.marked("candidate")
  end, { "bo@gmail.com" })
end)

user.step("retries", function()
  start("require: legal_basis_present reject: [pii_exposed] on_violation: retry", "Mail bo@gmail.com")
  asks_for({ "access: ", "retry: " })
  gives({ "access: []", "retry: Or ana@gmail.com", "retry: Hello." }, "accepted, on a retry")
  user.same({ user.marked("details"), user.marked("candidate") }, { { "ana@gmail.com" }, { "bo@gmail.com" } })
end)

user.step("a retry has its own confidence", function()
  start("require: confidence_floor confidence_floor: 0.8 on_violation: retry", "Soon.")
  gives({ "confidence: 0.1", "retry 0.9: Now." }, "accepted, on a retry")
  gives({ "confidence: 0.1", "retry: Now." }, "raised AnchorBreachError")
  gives({ "confidence: 0.1", "retry: Now.", "  Confidence: 0.9" }, "accepted, on a retry")
end)

user.finish()
