-- The start after host.lua's.
local user = require("user")

user.step("the host file is still on, for its own project alone", function()
  user.open("own_rules/alerts.axon")
  user.shows(user.screen, "Dry run | 3 pass")
  vim.cmd("checkhealth axon")
  user.shows(user.text, "It is judged with the host file own_rules/rules.py")
  vim.cmd.close()
  user.open("clinic.axon")
  vim.cmd("AxonHostOff")
  user.shows(user.said, "no host file judges this file.")
end)

user.step("it is turned off", function()
  user.open("own_rules/alerts.axon")
  vim.cmd("AxonHostOff")
  user.shows(user.said, "rules.py is turned off.")
  user.shows(user.screen, "Dry run | 3 cannot run")
end)

user.finish()
