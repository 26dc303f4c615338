import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { documentsOf } from '../../src/harnesses/documents';
import { uniqueBy } from '../../src/text/collections';
import { auditOf, strideSample } from './observe';

const MOST_DELETED = 10;
/** What decides which agents are in use, and what they load. */
const OF_AN_AGENT =
  /(?:^|\/)(?:(?:AGENTS|CLAUDE|GEMINI|SKILL)\.md$|\.(?!github\/workflows)\w+\/|\.gitignore$|\.mcp\.json$)/;

export interface Deletion {
  path: string;
  /** Where it is first cited. */
  place: string;
  isWarned: boolean;
}

function git(folder: string, ...args: string[]): string {
  const identity = [
    '-c',
    'user.name=calibrate',
    '-c',
    'user.email=calibrate@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  return execFileSync('git', [...identity, '--literal-pathspecs', ...args], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  });
}

/** The tracked files whose whole path stands in resident instructions. This is a plain search, and uses no rule's reading. */
function citedFiles(folder: string): Omit<Deletion, 'isWarned'>[] {
  const documents = auditOf(folder).inUse.flatMap((agent) => documentsOf(agent, ['instructions', 'import', 'rule']));
  const loaded = new Set(documents.map(({ file }) => file.path));
  const tracked = new Set(git(folder, 'ls-files', '-z').split('\0'));
  const cited = documents
    .filter((document) => document.class === 'resident')
    .flatMap(({ file }) =>
      [...file.text.matchAll(/[\w@./-]*\w/g)].map(({ 0: word, index }) => ({
        path: word.replace(/^\.\//, ''),
        place: `${file.path}:${file.lines.lineAt(index)}`,
      })),
    );
  const own = cited.filter(
    ({ path }) => /[./]/.test(path) && tracked.has(path) && !loaded.has(path) && !OF_AN_AGENT.test(path),
  );
  return uniqueBy(own, ({ path }) => path);
}

/** Deletes some cited files in one commit of a throw-away clone, and tells which of them a warning then names. */
export function deletionsIn(folder: string): Deletion[] {
  const deleted = strideSample(citedFiles(folder), MOST_DELETED);
  if (deleted.length === 0) return [];
  const copy = realpathSync(mkdtempSync(join(tmpdir(), 'ctxtare-deletions-')));
  try {
    git(folder, 'clone', '--quiet', '--shared', '--no-checkout', '.', copy);
    git(copy, 'read-tree', 'HEAD');
    // A snapshot may lack its largest files, which the clone's own checkout stands in for.
    execFileSync('sh', ['-c', 'tar -C "$0" --exclude=./.git -cf - . | tar -C "$1" -xf -', folder, copy]);
    git(copy, 'rm', '--quiet', '--force', '--', ...deleted.map(({ path }) => path));
    git(
      copy,
      'update-ref',
      'HEAD',
      git(copy, 'commit-tree', '-p', 'HEAD', '-m', 'Delete', git(copy, 'write-tree', '--missing-ok').trim()).trim(),
    );
    const warnings = auditOf(copy).findings.filter(({ severity }) => severity !== 'info');
    const cited = warnings.flatMap(({ file, range }) =>
      file && range ? file.slice(range).replace(/^@?(?:\.\.?\/)*/, '') : [],
    );
    return deleted.map((own) => ({ ...own, isWarned: cited.includes(own.path) }));
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
