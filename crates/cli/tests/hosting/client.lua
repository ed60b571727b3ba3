-- Has Neovim's own client talk to `clix lsp`, and prints what it gets as JSON.
local buffer, found = vim.api.nvim_get_current_buf(), {}
local client = vim.lsp.start_client({ cmd = { vim.env.CLIX, "lsp" }, root_dir = vim.fn.getcwd() })
vim.lsp.buf_attach_client(buffer, client)

local function ask(method, line, character)
  local at = { line = line, character = character }
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(buffer) },
    position = at,
    range = { start = at, ["end"] = at },
    context = { diagnostics = {} },
    options = { tabSize = 2, insertSpaces = true },
  }
  return vim.lsp.buf_request_sync(buffer, "textDocument/" .. method, params, 60000)[client].result
end

local function errors(count)
  vim.wait(60000, function() return #vim.diagnostic.get(buffer) == count end, 10)
  return vim.tbl_map(function(own) return { own.lnum, own.col, own.message } end, vim.diagnostic.get(buffer))
end

found.before = errors(1)
vim.lsp.util.apply_workspace_edit(ask("codeAction", 1, 0)[1].edit, "utf-16")
found.after = #errors(0)
found.labels = vim.tbl_map(function(item) return item.label end, ask("completion", 1, 17))
found.hover = ask("hover", 1, 17).contents.value
found.definition = ask("definition", 1, 17)
vim.lsp.util.apply_text_edits(ask("formatting", 0, 0), buffer, "utf-16")
found.lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
io.stdout:write(vim.json.encode(found))
