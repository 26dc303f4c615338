import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { identifiersIn } from '../../rules/facts/identifiers';
import { auditTree, findingsOf } from '../support/audit';
import { sandbox } from '../support/sandbox';

const ON = { rules: { 'facts/hardcoded': 'on' } };
const SOURCES = { 'infra.json': '{}\n', '.node-version': '22.4.1\n' };
const FACTS = [
  { name: 'database port', values: ['6543'], file: 'infra.json', verified: true },
  { name: 'staging URL', patterns: ['https://stg\\d*\\.till\\.io'], file: 'infra.json' },
  { name: 'GCP project', values: ['till-prod'], command: 'make project-id' },
  { name: 'Node version', values: ['22.4.1'], file: '.node-version' },
];

function found(text, facts) {
  const { findings } = auditTree({ ...SOURCES, 'CLAUDE.md': text }, { ...ON, facts });
  return findings.filter(({ rule }) => rule === 'facts/hardcoded');
}

function rewritten(text, facts = FACTS) {
  const edits = found(text, facts).flatMap(({ proposal }) => proposal?.edits ?? []);
  return edits.reduceRight((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

describe('identifiers', () => {
  test.each([
    ['Call https://api.till.io/v2/orders?key=abc.', 'service URL https://api.till.io'],
    ['Open <http://localhost:5173>.', 'service URL http://localhost:5173'],
    ['Use postgres://app:hunter2@pg.till.io:5432/shop', 'service URL postgres://pg.till.io:5432'],
    ['Uploads go to s3://till-uploads/raw.', 'service URL s3://till-uploads'],
    ['See https://till-x7a.a.run.app', 'service URL https://till-x7a.a.run.app'],
    ['The cache is at 10.4.0.17.', 'host 10.4.0.17'],
    ['Connect to `db.till.internal`.', 'host db.till.internal'],
    ['It listens on port 8443.', 'port 8443'],
    ['Run `API_PORT=4010 make dev`.', 'port 4010'],
    ['**Project ID:** `till-prod-4417`', 'project id till-prod-4417'],
    ['Run `gcloud run deploy --project till-prod`.', 'project id till-prod'],
    ['Assume arn:aws:iam::402918374655:role/ci.', 'project id 402918374655'],
    ['Dumps are in /Users/kim/dumps.', 'absolute path /Users/kim/dumps'],
    ['Built into `D:\\work\\till`.', 'absolute path D:\\work\\till'],
  ])('finds one in %s', (text, what) => {
    expect(found(`${text}\n`).map(({ message, severity, proposal }) => [message, severity, proposal])).toEqual([
      [`This hard-codes the ${what}`, 'info', undefined],
    ]);
  });

  test.each([
    'Read https://docs.till.io/setup, https://github.com/till/shop and https://api.rubyonrails.org/classes.',
    'See https://docs.aws.amazon.com/s3/ and https://api.github.com/repos.',
    'For instance https://api.example.com:8443, http://192.0.2.7:9000 or https://api.your-company.com.',
    'Use http://localhost:$PORT, postgres://user:pass@host:5432/db or https://api.<tenant>.till.io.',
    'Logs go to /var/log, /tmp/out, /usr/local/bin, /etc/hosts, /opt/homebrew/bin and C:\\Windows\\System32.',
    'Like /home/user/project, /Users/<name>/code or /path/to/file. Routes: /home/feed and /data/export.',
    'Edit settings.local, .env.local, com.till.internal and server.ts:120; we support 2048 clients, report 500 errors.',
    'Never write `/Users/...`. Give an address (e.g. `10.4.0.17`) or a URL such as http://localhost:4000.',
    'Needs Windows 10.0.19041.1, the range 10.0.0.0/8 and port 443. Port 15 tests to vitest.',
    'The project id identifies a tenant. Run `tsc --project tsconfig-build.json` with PROJECT_ID=your-project.',
  ])('finds none in %s', (text) => {
    expect(identifiersIn(text)).toEqual([]);
  });

  test('is off by default, and passes over what is not sent and imported data', () => {
    const files = { 'CLAUDE.md': '@app.json\n\n<!-- port 8443 -->\n\nUse port 9001.\n', 'app.json': '{"port": 7001}' };
    expect(findingsOf(files, 'facts/')).toEqual([]);
    expect(findingsOf(files, 'facts/', ON)).toEqual(['facts/hardcoded CLAUDE.md:5']);
  });

  test('reads the memory', () => {
    const files = {
      '~/.claude/settings.json': '{"autoMemoryDirectory": "~/notes"}',
      '~/notes/MEMORY.md': '- [Db](db.md)\n',
      '~/notes/db.md': 'It is on port 7001.\n',
    };
    expect(findingsOf(files, 'facts/', ON)).toEqual(['facts/hardcoded ~/notes/db.md:1']);
  });
});

describe('declared facts', () => {
  test.each([
    ['Postgres listens on port 6543.', 'Postgres listens on the database port in `infra.json`.'],
    ['Test against `https://stg2.till.io` first.', 'Test against the staging URL in `infra.json` first.'],
    ['- **Database port:** 6543', '- **Database port:** see `infra.json`'],
    ['- Port: 6543\n- Tabs', '- Port: the database port in `infra.json`\n- Tabs'],
    ['The staging URL is <https://stg.till.io>.', 'The staging URL is the one in `infra.json`.'],
    ['Deploy to the **till-prod** project.', 'Deploy to the GCP project that `make project-id` prints.'],
    ['Use port\u00a06543.', 'Use the database port in `infra.json`.'],
    ['Port 6543 is taken.', 'The database port in `infra.json` is taken.'],
    ['Postgres (port 6543) must be up.', 'Postgres (the database port in `infra.json`) must be up.'],
    ['Connect to\n6543 only.', 'Connect to\nthe database port in `infra.json` only.'],
    ['| a | b |\n|-|-|\n| GCP project | till-prod |', '| a | b |\n|-|-|\n| GCP project | run `make project-id` |'],
    ['Run `gcloud deploy --project=till-prod`.', 'Run `gcloud deploy --project="$(make project-id)"`.'],
    ['```sh\n# don\'t wait\necho "to till-prod"\n```', '```sh\n# don\'t wait\necho "to $(make project-id)"\n```'],
    ['```bash\nnvm use 22.4.1\n```', '```bash\nnvm use "$(cat .node-version)"\n```'],
  ])('rewrites %j', (text, expected) => {
    expect(rewritten(`${text}\n`)).toBe(`${expected}\n`);
  });

  test.each([
    'Fetch https://stg.till.io/health to check.',
    'See [staging](https://stg.till.io).',
    '# Deploying to till-prod',
    'Keep to 6543 connections.',
    'A till-prod outage pages everyone.',
    'Die Datenbank läuft auf Port 6543.',
    'Run `psql -p 6543`.',
    "```sh\necho 'till-prod'\n```",
    '```sh\nmake # for till-prod\n```',
    '```sh\ncat <<EOF\ntill-prod\nEOF\n```',
    '```json\n{ "project": "till-prod" }\n```',
  ])('reports %j without an edit', (text) => {
    expect(found(`${text}\n`, FACTS).map(({ severity, proposal }) => [severity, proposal])).toEqual([
      ['warn', undefined],
    ]);
  });

  test('a value inside a longer one, inside its reference or in its own source is no copy', () => {
    expect(found('Try 16543, 1.6543 or till-prod-eu.\n', FACTS)).toEqual([]);
    expect(found('See env/till-prod.json.\n', [{ ...FACTS[2], file: 'env/till-prod.json' }])).toEqual([]);
    expect(found('Use port 6543.\n', [{ ...FACTS[0], file: 'CLAUDE.md' }])).toEqual([]);
  });

  test('does not refer to a file that is not there, and does not print the value', () => {
    const [finding] = found('Use 6543.\n', [{ ...FACTS[0], file: 'gone.json' }]);
    expect(finding.proposal).toBeUndefined();
    expect(finding.help).toContain('gone.json, is not there');
    expect(finding.message).toBe('This hard-codes the declared fact "database port"');
  });

  test('stops a pattern that backtracks without end', () => {
    expect(() => found(`${'a'.repeat(60)}!\n`, [{ name: 'slow', patterns: ['(a+)+b'] }])).toThrow(
      /pattern \(a\+\)\+b of the fact "slow" does not finish on CLAUDE.md/,
    );
  });

  test.each(['\n', '\r\n'])('plan and --fix put in the references, and then propose nothing (%j)', (end) => {
    const lines = ['# Till', '', 'Postgres listens on port 6543, and tests run against https://stg.till.io.', ''];
    const config = JSON.stringify({ facts: FACTS });
    const box = sandbox({ ...SOURCES, 'CLAUDE.md': lines.join(end), 'ctxtare.config.json': config });
    expect(box.run(['plan']).stdout).toContain('facts/hardcoded');
    expect(box.spawn('git', ['apply'], { input: box.run(['--fix']).stdout }).status).toBe(0);
    expect(readFileSync(join(box.root, 'CLAUDE.md'), 'utf8').split(end)[2]).toBe(
      'Postgres listens on the database port in `infra.json`, and tests run against the staging URL in `infra.json`.',
    );
    expect(box.run(['--fix']).stdout).toBe('');
    expect(box.json().findings).toEqual([]);
  });
});
