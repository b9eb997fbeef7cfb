local user = require("user")

local LEAK = "%{execute('cquit')} \27[31m Write to dana.reyes@mail.org.\n\nvim: set ft=sh:"
local LINE = {
  question = "Who?\n  And why?",
  reply = { text = LEAK },
  confidence = 0.1 + 0.2,
  evidence = { { id = "https://a.example/b#1", source = "b", text = "One.\n\nTwo." }, { id = "c", text = LEAK } },
  samples = { "Her." },
  accesses = { { resource = "orders, old" }, { resource = "users", legal_basis = "SOX.404" } },
}

local function report()
  return user.text("axon://replay")
end

local function will_type(...)
  local answers = { ... }
  user.defaults = {}
  vim.ui.input = function(options, answer)
    table.insert(user.defaults, options.default or "")
    answer(table.remove(answers, 1))
  end
end

local function children_of_the_server()
  return #vim.api.nvim_get_proc_children(vim.api.nvim_get_proc_children(vim.fn.getpid())[1])
end

user.step("the run under the cursor is replayed, as it stands unsaved", function()
  user.open("help_center.axon")
  user.go_to("help_center.axon", "escalate")
  user.press("cwwarn<Esc>G")
  vim.cmd("AxonReplay logs/help_center.jsonl --label helpful")
  user.shows(report, "24 lines of help_center.jsonl, through FromOurPages, SafeToSend")
  user.shows(report, "good answers blocked")
end)

user.step("<CR> opens an answer in the dry run, and a count any line", function()
  user.go_to("axon://replay", [[^ *3  handled]])
  user.press("<CR>")
  user.shows(user.screen, "handled warn, by anchor FromOurPages")
  user.same(user.text("axon://candidate"), vim.json.decode(vim.fn.readfile("logs/help_center.jsonl")[3]).output)
  user.go_to("axon://replay")
  user.press("1<CR>")
  user.becomes(user.headline, "accepted")
  user.go_to("axon://replay")
  user.press("99<CR>")
  user.shows(user.said, "Line 99 of help_center.jsonl is past its end.")
end)

user.step("a log that needs options says so, and `o` gives them", function()
  local line = vim.json.encode(LINE):gsub('"confidence":[%d.]+', '"confidence":0.30000000000000004')
  vim.fn.writefile({ line }, "my log")
  vim.cmd([[AxonReplay my\ log --accesses '[]']])
  user.shows(report, "No report: No line of my log could be judged. Line 1: There is nothing at `output`.")
  will_type("--map output=reply.text --map input=question")
  user.press("o")
  user.shows(report, "1 line of my log")
  user.same({ user.defaults, report():find("dana"), vim.bo.filetype }, { { "--accesses '[]'" }, nil, "axon-replay" })
  user.shows(report, [[%{execute('cquit')} \x1b[31m Write to]])
end)

user.step("the dry run gets the line's whole case, unmasked", function()
  user.press("1<CR>")
  user.becomes(function()
    return user.text("axon://candidate")
  end, LEAK)
  user.shows(user.headline, "raised UnsafeReplyError")
  local judged
  require("axon.dry_run").with_case(function(_, case)
    judged = case
  end)
  local fields = { run = "Answer", input = LINE.question, output = LEAK }
  user.becomes(function()
    return judged and vim.tbl_extend("error", judged, { question = LINE.question, reply = LINE.reply })
  end, vim.tbl_extend("error", LINE, fields))
  user.go_to("axon://verdict")
  user.press("q")
  user.go_to("axon://replay")
  user.press("q")
  user.same(#vim.api.nvim_list_tabpages(), 1)
end)

user.step("the lens offers the last log and its options", function()
  user.go_to("help_center.axon", "^anchor SafeToSend")
  user.press("zz")
  user.shows(user.screen, "Replay a log")
  vim.wait(1000)
  user.will_choose("Replay a log")
  will_type("my log", "--map output=reply.text")
  user.press("grx")
  user.shows(user.screen, "1 line of my log, through SafeToSend")
  user.same(user.defaults, { "my log", "--map output=reply.text --map input=question" })
end)

user.step("a long one shows its progress, and <C-c> ends its process", function()
  vim.fn.writefile(vim.fn["repeat"](vim.fn.readfile("logs/help_center.jsonl"), 2000), "long.jsonl")
  vim.cmd("AxonReplay long.jsonl --jobs 2")
  user.shows(report, "00 lines")
  user.same(report():match("^Replaying long.jsonl: %d+%%, ") ~= nil, true)
  vim.fn.maparg("<C-c>", "n", false, true).callback()
  user.becomes(report, "The replay was cancelled.")
  user.becomes(children_of_the_server, 0)
end)

user.finish()
