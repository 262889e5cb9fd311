-- Does in Neovim what an author would, and prints what it saw. lsp.test.js makes the files and judges that.
local function wait_for(what, condition)
  assert(vim.wait(120000, condition, 20), 'waited in vain for ' .. what)
end

local function line(buffer, index)
  return vim.api.nvim_buf_get_lines(buffer, index, index + 1, true)[1]
end

local function first_problem(buffer)
  wait_for('a diagnostic', function() return #vim.diagnostic.get(buffer) > 0 end)
  local problem = vim.diagnostic.get(buffer)[1]
  vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, problem.col })
  return problem, line(buffer, problem.lnum):sub(problem.col + 1, problem.end_col)
end

local seen = {}
vim.cmd.edit('sky.frag')
local shader = vim.api.nvim_get_current_buf()
seen.atInclude = select(2, first_problem(shader))

vim.fn.search('wave(')
vim.lsp.buf.definition()
wait_for('the included file', function() return vim.fn.expand('%:t') == 'wave.glsl' end)
local included = vim.api.nvim_get_current_buf()
wait_for('the server', function() return #vim.lsp.get_clients({ bufnr = included }) > 0 end)
local problem
problem, seen.marked = first_problem(included)
seen.line = problem.lnum + 1

vim.lsp.buf.code_action({ apply = true })
wait_for('no diagnostics', function() return #vim.diagnostic.get() == 0 end)
seen.mended = line(included, problem.lnum)

vim.api.nvim_win_set_cursor(0, { 2, 7 })
local place = vim.lsp.util.make_position_params(0, 'utf-16')
seen.hover = vim.lsp.get_clients()[1]:request_sync('textDocument/hover', place, 120000, 0).result.contents.value
vim.lsp.buf.rename('swell')
wait_for('the rename', function() return vim.bo[shader].modified end)
seen.renamed = { line(shader, 2), line(included, 1) }
io.stdout:write(vim.json.encode(seen))
