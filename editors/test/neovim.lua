-- Types a fault, applies its quick fix, and prints what it saw as JSON.
local function wait_for(what, condition)
  assert(vim.wait(20000, condition, 50), 'timed out waiting for ' .. what)
end

local function fault()
  return vim.iter(vim.diagnostic.get(0)):find(function(own) return own.code == vim.env.RULE end)
end

local function try()
  wait_for('the server', function() return #vim.lsp.get_clients({ bufnr = 0, name = 'ctxtare' }) > 0 end)
  vim.api.nvim_buf_set_lines(0, 3, 3, false, { vim.env.TYPED })
  wait_for('the fault', fault)
  local found = fault()
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  wait_for('the fault to clear', function() return not fault() end)
  local params = { textDocument = vim.lsp.util.make_text_document_params() }
  local lenses = vim.tbl_values(vim.lsp.buf_request_sync(0, 'textDocument/codeLens', params, 20000))[1].result
  return {
    version = tostring(vim.version()),
    message = found.message,
    line = vim.fn.getline(4),
    lenses = vim.tbl_map(function(lens) return lens.command.title end, lenses),
  }
end

vim.schedule(function()
  local ok, result = pcall(try)
  if not ok then
    io.stderr:write(result, '\n')
    vim.cmd('cquit')
  end
  io.stdout:write(vim.json.encode(result))
  vim.cmd('quitall!')
end)
