// The comment step of action.yml: keeps one comment on the pull request equal to the report.
import { readFileSync } from 'node:fs';
import { describeError } from '../../src/errors';
import { shortHash } from '../../src/text/hash';

interface Comment {
  id: number;
  body?: string;
  user: { login: string; type: string } | null;
}

const TIME_LIMIT_MS = 60_000;
// The timer of AbortSignal.timeout would let Node exit in silence while a dropped connection is awaited.
const deadline = new AbortController();
const timer = setTimeout(() => deadline.abort(new Error('GitHub did not answer in time')), TIME_LIMIT_MS);
const { GITHUB_API_URL: api = '', GITHUB_REPOSITORY, TOKEN, PULL_REQUEST, REPORT = '', COMMENT_KEY = '' } = process.env;
const issues = `${api}/repos/${GITHUB_REPOSITORY}/issues`;

class Refusal extends Error {
  constructor(
    readonly status: number,
    call: string,
  ) {
    super(`GitHub answered ${status} to ${call}`);
  }
}

async function call(method: string, url: string, body?: string): Promise<Response> {
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${TOKEN}`, accept: 'application/vnd.github+json', 'user-agent': 'ctxtare' },
    body: body === undefined ? undefined : JSON.stringify({ body }),
    signal: deadline.signal,
  });
  if (!response.ok) throw new Refusal(response.status, `${method} ${new URL(url).pathname}`);
  return response;
}

/** Anyone can paste the marker, so the author counts too. The token of a workflow or an app has no user. */
async function authorTest(): Promise<(comment: Comment) => boolean> {
  try {
    const { login } = (await (await call('GET', `${api}/user`)).json()) as { login: string };
    return ({ user }) => user?.login === login;
  } catch (error) {
    if (error instanceof Refusal && error.status === 403) return ({ user }) => user?.type === 'Bot';
    throw error;
  }
}

async function findOwn(marker: string): Promise<Comment | undefined> {
  const isOwn = await authorTest();
  for (let page = 1, hasMore = true; hasMore; page++) {
    const response = await call('GET', `${issues}/${PULL_REQUEST}/comments?per_page=100&page=${page}`);
    const own = ((await response.json()) as Comment[]).find(
      (comment) => comment.body?.startsWith(marker) && isOwn(comment),
    );
    if (own) return own;
    hasMore = response.headers.get('link')?.includes('rel="next"') ?? false;
  }
  return undefined;
}

async function keepComment(): Promise<void> {
  const marker = `<!-- ctxtare ${shortHash(COMMENT_KEY)} -->`;
  const body = `${marker}\n${readFileSync(REPORT, 'utf8')}`;
  const own = await findOwn(marker);
  if (!own) await call('POST', `${issues}/${PULL_REQUEST}/comments`, body);
  else if (own.body !== body) await call('PATCH', `${issues}/comments/${own.id}`, body);
}

// The verdict is the audit step's, so no failure here fails the job.
keepComment()
  .finally(() => clearTimeout(timer))
  .catch((error) => {
    const isReadOnly = error instanceof Refusal && [403, 404].includes(error.status);
    const cause = isReadOnly
      ? `${error.message}: the token needs pull-requests: write, which a pull request from a fork never gets`
      : describeError(error instanceof TypeError ? (error.cause ?? error) : error);
    console.log(
      `::${isReadOnly ? 'notice' : 'warning'} title=ctxtare::No comment was written (${cause}). The report is in the job's summary.`,
    );
  });
