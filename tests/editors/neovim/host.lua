local user = require("user")

local RULES = "own_rules/rules.py"
local rules = vim.list_extend({ 'open(__file__.replace("rules.py", "loaded"), "w")' }, vim.fn.readfile(RULES))
vim.fn.writefile(rules, RULES)

local function has_run()
  return vim.uv.fs_stat("own_rules/loaded") ~= nil
end

local function edit_rules(old, new)
  vim.fn.writefile(vim.split(table.concat(rules, "\n"):gsub(old, new), "\n"), RULES)
  vim.cmd("doautocmd FocusGained")
end

local question
local function will_answer(button)
  question = nil
  vim.fn.confirm = function(text)
    question = text
    return button
  end
end

user.step("the folder's files switch nothing on, and the refusal names the command", function()
  local hosts = vim.json.encode({ { folder = vim.fs.abspath("own_rules"), file = vim.fs.abspath(RULES) } })
  vim.fn.mkdir("own_rules/axon")
  vim.fn.writefile({ hosts }, "own_rules/axon/hosts.json")
  vim.fn.writefile({ 'vim.cmd("AxonHost rules.py")' }, "own_rules/.nvim.lua")
  user.open("own_rules/alerts.axon")
  vim.cmd("AxonDryRun FitsInAText")
  user.fill("axon://candidate", { ("Your order has shipped. "):rep(8) })
  user.shows(user.verdict, "To judge with your Python file of rules, run `:AxonHost`.")
  user.same(has_run(), false)
end)

user.step("it does not run unless the user trusts the folder", function()
  will_answer(2)
  user.will_choose("own Python")
  vim.cmd("AxonHost " .. RULES)
  user.shows(function()
    return question or ""
  end, "own_rules, and run own_rules/rules.py, in the server's own Python?")
  vim.cmd("AxonHost none.py")
  user.shows(user.said, "there is no file none.py.")
  vim.cmd("AxonTest")
  user.shows(user.said, "0 of 3 passed")
  user.same(has_run(), false)
end)

user.step("then it judges the dry run, the lenses and :AxonTest", function()
  will_answer(1)
  vim.ui.select = function(items, _, choose)
    choose(items[1])
  end
  vim.cmd("AxonHost")
  user.becomes(user.headline, "raised MessageError, by anchor FitsInAText")
  user.shows(user.verdict, "Host file: rules.py")
  vim.cmd("AxonTest")
  user.shows(user.said, "3 of 3 passed in alerts.cases.toml. The host file is rules.py.")
  user.shows(user.screen, "Dry run | 3 pass")
end)

user.step("an edit to it is taken up", function()
  edit_rules("= 160", "= 1600")
  user.becomes(user.headline, "accepted")
  user.becomes(function()
    return user.diagnostics("alerts.axon")
  end, { "failing-case FitsInAText" })
end)

user.step("a hang shows, and can be cancelled", function()
  edit_rules("    if len", "    import time; time.sleep(999)\n    if len")
  user.becomes(user.headline, "Judging…")
  vim.cmd("AxonTest")
  user.shows(user.said, ":AxonStop cancels them.")
  vim.cmd("AxonStop")
  user.shows(user.said, "cancelled.")
  edit_rules("= 160", "= 160")
  user.becomes(user.headline, "raised MessageError, by anchor FitsInAText")
end)

user.finish()
