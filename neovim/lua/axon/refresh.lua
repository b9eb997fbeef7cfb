-- Keeps lenses current when the server says to ask again, which Neovim 0.11 ignores.
local M = { handlers = {} }

local is_built_in = vim.lsp.codelens.enable ~= nil

local function wants_lenses(buf)
  return vim.bo[buf].filetype == "axon" and vim.g.axon_lenses ~= false and vim.g.axon_lenses ~= 0
end

--- `vim.lsp.codelens.refresh` does nothing while an earlier request is out, which would leave a stale tally.
function M.lenses(buf)
  local client = vim.lsp.get_clients({ bufnr = buf, name = "axon" })[1]
  if client and not is_built_in and wants_lenses(buf) then
    local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
    client:request("textDocument/codeLens", params, vim.lsp.codelens.on_codelens, buf)
  end
end

function M.show_lenses(buf)
  if not wants_lenses(buf) then
    return
  elseif is_built_in then
    return vim.lsp.codelens.enable(true, { bufnr = buf })
  end
  M.lenses(buf)
  vim.api.nvim_create_autocmd("LspNotify", {
    group = vim.api.nvim_create_augroup("axon.lenses." .. buf, {}),
    callback = function(event)
      local document = event.data.method == "textDocument/didChange" and event.data.params.textDocument
      if document and vim.api.nvim_buf_is_loaded(buf) and document.uri == vim.uri_from_bufnr(buf) then
        M.lenses(buf)
      end
    end,
  })
  if vim.fn.maparg("grx", "n") == "" then
    vim.keymap.set("n", "grx", vim.lsp.codelens.run, { buffer = buf, desc = "Run the lens on this line" })
  end
end

local function on_each_buffer(refresh)
  return function(_, _, context)
    local client = vim.lsp.get_client_by_id(context.client_id)
    for buf in pairs(client and client.attached_buffers or {}) do
      refresh(buf)
    end
    return vim.NIL
  end
end

if is_built_in then
  -- Neovim 0.12.2 ignores this request for any buffer that has been edited, but asks anew when lenses are turned on.
  M.handlers["workspace/codeLens/refresh"] = on_each_buffer(function(buf)
    if vim.bo[buf].filetype == "axon" and vim.lsp.codelens.is_enabled({ bufnr = buf }) then
      vim.lsp.codelens.enable(false, { bufnr = buf })
      vim.lsp.codelens.enable(true, { bufnr = buf })
    end
  end)
else
  M.handlers["workspace/codeLens/refresh"] = on_each_buffer(M.lenses)
end

return M
