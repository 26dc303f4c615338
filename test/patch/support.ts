import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { auditFolder, brokenPromises } from '../../calibration/patches/check';
import { loadRules } from '../../rules/load';
import * as registry from '../../rules/registry';
import { SOURCES } from '../../rules/sources';
import { residentDocuments } from '../../src/harnesses/documents';
import { planPatch } from '../../src/patch';
import { ALL_PROSE } from '../support/audit';
import { sandbox } from '../support/sandbox';

const DESTINATIONS = {
  Api: { to: 'folder', folder: 'api' },
  Sql: { to: 'files', globs: ['**/*.sql'] },
  Release: { to: 'procedure' },
  Glossary: { to: 'document' },
};

function rule(name, evidence, problemsIn) {
  return {
    name,
    evidence,
    severity: 'warn',
    source: SOURCES.claudeCosts,
    check: (subject) =>
      residentDocuments(subject).flatMap(({ file }) =>
        problemsIn(file, subject).map((problem) => ({ at: file, message: name, help: 'None.', ...problem })),
      ),
  };
}

function matches(file, pattern, proposal) {
  return [...file.text.matchAll(pattern)].map(({ 0: text, index }) => ({
    range: { start: index, end: index + text.length },
    proposal,
  }));
}

function hasTwins(subject) {
  return residentDocuments(subject).flatMap(({ text }) => text.match(/TWIN/g) ?? []).length > 1;
}

/** Rules that propose whatever a marker tells them to, so that the engine meets proposals no sound rule would make. */
const OBEDIENT_RULES = [
  rule('test/delete', 'enforced', (file, subject) => [
    ...matches(file, /^.*DROP.*\n?|SNIP/gm, { action: 'delete', type: 'statement' }),
    ...(hasTwins(subject) ? matches(file, /^.*TWIN.*\n?/gm, { action: 'delete', type: 'duplicate' }) : []),
  ]),
  rule('test/guess', 'heuristic', (file) => matches(file, /^.*MAYBE.*\n?/gm, { action: 'delete', type: 'statement' })),
  rule('test/move', 'heuristic', (file) =>
    file.markdown.sections.flatMap(({ heading, start, end }) => {
      const [word] = heading.content.split(' ');
      const destination = DESTINATIONS[word];
      const proposal = destination
        ? { action: 'move', type: 'statement', destination }
        : { action: 'archive', type: 'stale' };
      return destination || word === 'Log' ? [{ range: { start, end }, key: heading.content, proposal }] : [];
    }),
  ),
  rule('test/needs-reason', 'enforced', (file) =>
    file.text.includes('CLAIM') && !file.text.includes('REASON') ? [{ range: file.lineAround(0), key: 'claim' }] : [],
  ),
];

/** For one test file, the rules are the load family and the obedient ones. */
export function useObedientRules() {
  beforeAll(() => {
    vi.spyOn(registry, 'allRules').mockReturnValue([...loadRules, ...OBEDIENT_RULES]);
  });
  afterAll(() => {
    vi.restoreAllMocks();
  });
}

/** Enough text to be worth a move. */
export function steps(topic, count = 12) {
  return Array.from(
    { length: count },
    (_, at) => `- Step ${at + 1} of ${topic} compares the ledger with the bank.\n`,
  ).join('');
}

/** Applies the patch with both tools, expects every promise to hold, and gives the files afterwards. */
export function patched(files, options = {}, settings = {}) {
  const box = sandbox(files);
  const audit = auditFolder(box.root, settings);
  const patch = planPatch(audit, options);
  const copy = join(box.base, 'copy');
  cpSync(box.root, copy, { recursive: true, verbatimSymlinks: true });
  expect(brokenPromises(audit, patch, options, box.root, 'git')).toEqual([]);
  expect(brokenPromises(audit, patch, options, copy, 'patch')).toEqual([]);
  expect(box.spawn('diff', ['-r', '--no-dereference', box.root, copy]).stdout).toBe('');
  const read = (path, encoding = 'utf8') =>
    existsSync(join(box.root, path)) ? readFileSync(join(box.root, path), encoding) : undefined;
  return { ...patch, box, read, reasons: patch.omissions.map(({ reason }) => reason) };
}

/** The options with which the owner names every rule, so that no proposal is left to their choice. */
export function namingAll(options = {}) {
  return { only: registry.allRules().map(({ name }) => name.split('/')[0]), ...options };
}

export function chosen(files, options = {}, settings = {}) {
  return patched(files, namingAll(options), { ...ALL_PROSE, ...settings });
}
