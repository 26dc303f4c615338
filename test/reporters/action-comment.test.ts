import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { PROJECT, sandbox } from '../support/sandbox';

const step = parse(readFileSync(join(PROJECT, 'action.yml'), 'utf8')).runs.steps.find(({ id }) => id === 'comment');
const BOT = { login: 'github-actions[bot]', type: 'Bot' };
const PERSON = { login: 'reviewer', type: 'User' };

/** The part of GitHub's API that comments need, on loopback. `fails` gives a status for a request, to refuse it. */
async function github({ comments = [], user = BOT, fails = () => undefined } = {}) {
  const writes = [];
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const answer = (status, body, more) => response.writeHead(status, more).end(JSON.stringify(body));
    const refusal = headers.authorization === 'Bearer dummy' ? fails(request) : 401;
    if (refusal) return answer(refusal, { message: 'no' });
    if (pathname === '/user') return user === BOT ? answer(403, {}) : answer(200, user);
    if (method === 'GET' && pathname === '/repos/shop/web/issues/7/comments') {
      const [size, page] = ['per_page', 'page'].map((key) => Number(searchParams.get(key)));
      const link = comments.length > size * page ? { link: `<?page=${page + 1}>; rel="next"` } : {};
      return answer(200, comments.slice(size * (page - 1), size * page), link);
    }
    const { body } = await json(request);
    writes.push(`${method} ${pathname}`);
    if (method === 'POST') comments.push({ id: comments.length + 1, body, user });
    else comments.find(({ id }) => pathname.endsWith(`/comments/${id}`)).body = body;
    return answer(200, {});
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  const box = sandbox();
  const run = async (report, more) => {
    box.write({ 'report.md': report });
    const own = { TOKEN: 'dummy', PULL_REQUEST: '7', REPORT: join(box.root, 'report.md'), COMMENT_KEY: 'ci', ...more };
    expect(Object.keys(own)).toEqual(Object.keys(step.env));
    const runner = { GITHUB_API_URL: address, GITHUB_REPOSITORY: 'shop/web' };
    const options = { cwd: PROJECT, env: { ...box.env, ...runner, ...own } };
    return (await promisify(execFile)(process.execPath, step.run.split(' ').slice(1), options)).stdout;
  };
  return { run, comments, writes, server };
}

test.each([BOT, PERSON])('one comment is kept up to date, past the first page, as $login', async (user) => {
  const others = Array.from({ length: 230 }, (_, index) => ({ id: index + 1, body: 'Looks fine.', user: PERSON }));
  const { run, comments, writes } = await github({ comments: others, user });
  for (const report of ['First', 'Second', 'Second']) expect(await run(report)).toBe('');
  expect(writes).toEqual(['POST /repos/shop/web/issues/7/comments', 'PATCH /repos/shop/web/issues/comments/231']);
  expect(comments.at(-1).body).toMatch(/^<!-- ctxtare \w+ -->\nSecond$/);
});

test("a person's copy of the comment, and that of another job, are left alone", async () => {
  const { run, comments } = await github();
  await run('First');
  comments[0].user = PERSON;
  await run('Second');
  await run('Third', { COMMENT_KEY: 'skills' });
  expect(comments.map(({ body }) => body.split('\n')[1])).toEqual(['First', 'Second', 'Third']);
});

test.each([
  ['a token that cannot write', ({ method }) => method === 'POST' && 403, /^::notice .*pull-requests: write/],
  ['a failure of the list', ({ url }) => url.includes('comments') && 502, /^::warning .*502/],
  ['a wrong token', () => 401, /^::warning .*401/],
])('%s leaves the summary, and fails nothing', async (_, fails, message) => {
  const { run, writes } = await github({ fails });
  const stdout = await run('First');
  expect(stdout).toMatch(message);
  expect(stdout).toContain("job's summary");
  expect(writes).toEqual([]);
});

test('a server that is down fails nothing either', async () => {
  const { run, server } = await github();
  server.close();
  expect(await run('First')).toMatch(/^::warning .*No comment was written/);
});
