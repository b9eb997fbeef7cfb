-- The server's features, on Neovim's own keys.
local user = require("user")

user.step("a diagnostic sits on its token, after an emoji", function()
  user.open("slip.axon", { 'anchor Cited { description: "🙂é" require: source_citaton }' })
  user.becomes(user.diagnostics, { "unknown-catalog-value source_citaton" })
end)

user.step("quick fix", function()
  user.go_to("slip.axon", "source_citaton")
  user.will_choose("source_citation")
  user.press("gra")
  user.shows(user.text, '"🙂é" require: source_citation }')
  user.becomes(user.diagnostics, {})
end)

user.step("hover", function()
  user.go_to("slip.axon", "source_citation")
  user.press("K")
  user.shows(user.screen, "[evidence:")
  vim.cmd.fclose()
end)

user.step("completion", function()
  user.same(vim.bo.omnifunc, "v:lua.vim.lsp.omnifunc")
  user.fill("slip.axon", { "anchor Cited {", "    require: source_citation", "    enforce: on_r", "}" })
  -- The answer is used only in Insert mode, which `!` keeps up until the <Esc> below.
  local timer, give_up = vim.uv.new_timer(), vim.uv.now() + user.PATIENCE_MS
  timer:start(
    20,
    20,
    vim.schedule_wrap(function()
      if timer:is_active() and (not vim.endswith(user.lines()[3], "on_r") or vim.uv.now() > give_up) then
        timer:stop()
        vim.api.nvim_input("<Esc>")
      end
    end)
  )
  vim.api.nvim_feedkeys(vim.keycode("3GA<C-x><C-o>"), "tx!", false)
  timer:close()
  user.same(user.lines()[3], "    enforce: on_return")
end)

user.step("accepting a field opens the list of its values", function()
  user.fill("slip.axon", { "anchor Cited {", "    require: source_citation", "    enf", "}" })
  vim.lsp.completion.enable(true, vim.lsp.get_clients({ bufnr = 0 })[1].id, 0)
  vim.bo.completeopt = "menuone,noinsert"
  local timer, give_up, has_accepted, offered = vim.uv.new_timer(), vim.uv.now() + user.PATIENCE_MS, false, ""
  local function look()
    local items = vim.fn.pumvisible() == 1 and vim.fn.complete_info({ "items" }).items or {}
    offered = timer:is_active() and vim.inspect(vim.tbl_map(vim.tbl_values, items)) or offered
    if timer:is_active() and (has_accepted and offered:find('"on_return"') or vim.uv.now() > give_up) then
      timer:stop()
      vim.api.nvim_input("<Esc>")
    elseif #items > 0 and not has_accepted then
      has_accepted = true
      vim.api.nvim_input("<C-y>")
    end
  end
  timer:start(20, 20, vim.schedule_wrap(look))
  vim.api.nvim_feedkeys(vim.keycode("3GA<C-x><C-o>"), "tx!", false)
  timer:close()
  user.same({ vim.trim(user.lines()[3]), offered:find('"on_return"') ~= nil }, { "enforce:", true })
end)

user.step("an importer is checked again when its module is edited", function()
  user.open("rules.axon", { "anchor Shared { require: source_citation }" })
  vim.cmd.split()
  user.open("main.axon", { "import rules.{Shared}", "anchor Own { require: nothing }" })
  user.becomes(user.diagnostics, { "unknown-catalog-value nothing" })
  user.fill("rules.axon", { "anchor Renamed { require: source_citation }" })
  user.shows(function()
    return table.concat(user.diagnostics("main.axon"), "\n")
  end, " Shared")
end)

user.step("other TOML is left alone", function()
  vim.cmd.edit("pyproject.toml")
  vim.wait(100)
  user.same(user.is_attached(), false)
  user.open("axon-lsp.toml")
  user.same(vim.bo.formatexpr, "")
  user.same(#vim.lsp.get_clients(), 1)
end)

user.step("checkhealth", function()
  vim.cmd("checkhealth axon")
  user.shows(user.text, "OK " .. vim.trim(user.command_line("--version").stdout))
  user.shows(user.text, "OK Attached to main.axon")
  assert(not user.text():find("ERROR") and not user.text():find("WARNING"), user.text())
end)

user.finish()
