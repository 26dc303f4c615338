import type { Entry } from '../../src/harnesses/context';
import { uniqueBy } from '../../src/text/collections';
import { firstEndingAfter, overlaps, type Range } from '../../src/text/ranges';
import { findSecrets, type Secret } from '../../src/text/secrets';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

const HELP = 'Revoke it, then name the environment variable or the store that holds the new one.';

function scanForSecrets(file: SourceFile): Secret[] {
  return findSecrets(file.text);
}

function secretsOf(file: SourceFile): Secret[] {
  return file.memo(scanForSecrets);
}

function touches(ranges: Range[], secret: Secret): boolean {
  const range = ranges[firstEndingAfter(ranges, secret.start)];
  return range !== undefined && overlaps(range, secret);
}

function problemOf(secret: Secret, place: Pick<Problem, 'at' | 'range' | 'affected'>): Problem {
  const article = /^(?:[AEIOUaeiou]|npm)/.test(secret.kind) ? 'An' : 'A';
  return { ...place, message: `${article} ${secret.kind} is sent with every request`, help: HELP, key: secret.kind };
}

function problemsIn({ path, file, ranges, text }: Entry): Problem[] {
  const inFile = (at: SourceFile, secret: Secret) =>
    problemOf(secret, { at, range: { start: secret.start, end: secret.end } });
  if (file && ranges) return secretsOf(file).flatMap((secret) => (touches(ranges, secret) ? inFile(file, secret) : []));
  // A listing line is made from its file, and a hook's output has none.
  return findSecrets(text).map((secret) => {
    const value = text.slice(secret.start, secret.end);
    const written = file && secretsOf(file).find((own) => file.slice(own) === value);
    return written ? inFile(file, written) : problemOf(secret, { at: path, affected: value });
  });
}

// Joined here so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'q7RkT2mVx9LcB4nZw8HdJ5sYf3PgA6uEi1Ko'].join('_');

export const credential: Rule = {
  name: 'secret/credential',
  summary: 'A credential is sent with every request',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeCosts,
  why: "Resident text goes to the model's provider on every turn and is kept in transcripts. An import sends a whole file, also one that git ignores.",
  limits:
    'It goes by the shape of the value and never tries it, so the credential may be dead. Placeholders, sample keys and weak default passwords give nothing. It is no scanner for the whole repository.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `Publish with the token ${TOKEN}.\n` },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': 'Publish with the token in `$GITHUB_TOKEN`.\n' },
    },
    {
      bad: { 'CLAUDE.md': 'Settings: @.env\n', '.env': `PORT=4000\nGITHUB_TOKEN=${TOKEN}\n` },
      at: '.env:2',
      good: { 'CLAUDE.md': 'Settings are in `.env`.\n', '.env': `PORT=4000\nGITHUB_TOKEN=${TOKEN}\n` },
    },
  ],
  check: ({ context }) =>
    uniqueBy(
      context.entries.filter((entry) => entry.class === 'resident' && entry.kind !== 'framing').flatMap(problemsIn),
      ({ at, range, key }) => (typeof at === 'string' ? `${at}\n${key}` : `${at.path}\n${range?.start}`),
    ),
};
