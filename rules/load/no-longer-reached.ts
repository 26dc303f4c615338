import { isSetAside } from '../../src/harnesses/misplaced';
import { basename, dirname } from '../../src/workspace/paths';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { findLosses, type Loss } from './lost-text';

const GUIDE = 'Run `make check` before a commit.\nNever edit the files in gen/ by hand.\n';
/** In characters: a few lines. */
const LARGEST_SHIFT = 500;
const FOR_PEOPLE = /^(?:README|CONTRIBUTING)\b/i;

function helpFor({ file, from }: Loss, { context }: Subject): string {
  const remedy = context.entries.find((entry) => entry.file === file && entry.remedy)?.remedy;
  const way = from === file.path ? 'Restore what loaded it' : 'Move it back';
  return `${remedy ?? `${way}, or point to it from the instructions.`} If no agent should get it, delete it.`;
}

/** Any edit moves the cut in a file that was too long already, which `load/cut` has said. */
function isShiftOfOldCut({ file, from, text }: Loss, subject: Subject): boolean {
  const { earlier } = subject.options;
  const sent = earlier?.reachedBy(subject).find(({ path }) => path === from)?.text ?? '';
  const isCut = subject.context.faults.some((fault) => fault.kind === 'cut' && fault.file === file);
  return isCut && text.length < LARGEST_SHIFT && sent.trim().length < (earlier?.textOf(from).trim().length ?? 0);
}

function problemOf(loss: Loss, subject: Subject): Problem {
  const { file, from, range, text, isMostOfFile } = loss;
  const { harness } = subject;
  const what =
    from === file.path
      ? isMostOfFile
        ? file.path
        : `this part of ${file.path}`
      : `the text that moved from ${from} to ${file.path}`;
  const isForPeople = FOR_PEOPLE.test(basename(file.path)) || (from !== file.path && !isMostOfFile);
  const folder = dirname(`/${basename(from) === 'SKILL.md' ? dirname(file.path) : file.path}`).slice(1);
  return {
    at: file,
    range,
    message: (agents) => `${agents} no longer ${agents.includes(' and ') ? 'get' : 'gets'} ${what}`,
    help: helpFor(loss, subject),
    affected: text,
    key: from,
    severity: isForPeople || isSetAside(file.path) || isShiftOfOldCut(loss, subject) ? 'info' : undefined,
    sharedCause: folder ? `${harness.label} no longer gets files in ${folder}/` : undefined,
    source: sourceOf(harness),
  };
}

export const noLongerReached: Rule = {
  name: 'load/no-longer-reached',
  summary: 'Text that an agent got before a change and gets no more, though it is still in the repository',
  severity: 'warn',
  evidence: 'enforced',
  since: 2,
  source: SOURCES.claudeMemory,
  why: 'A lost import, link or file name makes the context smaller, so it looks like a saving. Only `--compare` can see it.',
  limits:
    'Text that is deleted, commented out, loaded on demand or pointed to is not lost. A move into an archive or into a document for people is a note, and so is a shift of a few lines in a file that was cut before. Against a baseline file, it sees only whole files.',
  examples() {
    const before = [{ path: 'docs/guide.md', text: GUIDE }];
    return [
      {
        bad: { 'CLAUDE.md': 'Be brief.\n', 'docs/guide.md': GUIDE },
        options: { earlier: { reachedBy: () => before, changed: ['CLAUDE.md'], textOf: () => '@docs/guide.md\n' } },
        at: 'docs/guide.md:1',
        good: { 'CLAUDE.md': 'Be brief.\n\n@docs/guide.md\n', 'docs/guide.md': GUIDE },
      },
    ];
  },
  check(subject) {
    const { earlier } = subject.options;
    return earlier ? findLosses(subject, earlier).map((loss) => problemOf(loss, subject)) : [];
  },
};
