local user = require("user")

user.step("the server attaches and marks a mistake", function()
  user.open("slip.axon", { "anchor Cited { require: source_citaton }" })
  user.becomes(user.diagnostics, { "unknown-catalog-value source_citaton" })
end)

user.finish()
