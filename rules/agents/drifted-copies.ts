import type { AgentContext } from '../../src/harnesses/harness';
import { plural, shorten } from '../../src/text/words';
import { History } from '../../src/workspace/git/history';
import { SourceFile } from '../../src/workspace/source-file';
import { numberedLines, SOUND_SKILL } from '../example-files';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';
import { type FileEntry, instructionsOf, otherAgents } from './in-use';
import { byFolder, listedSkills, namesOf } from './listed-skills';

const FEWEST_SHARED_LINES = 5;
const LEAST_SHARE = 0.6;
/** Past this many files an agent's rules are a library, and each pair is not compared. */
const MOST_COMPARED = 40;
const GUIDE = numberedLines(12, 'Keep each change small and tested.');

function indexLines(file: SourceFile): Map<string, number> {
  const lines = new Map<string, number>();
  let offset = file.body.start;
  for (const line of file.slice(file.body).split('\n')) {
    const text = line
      .trim()
      .replace(/^(?:[-*+] |\d+[.)] |#+ |(?:```|~~~).*)|[*`]|\b_|_\b/g, '')
      .replace(/\s+/g, ' ')
      .replace(/ ?\| ?/g, '|');
    if (/[^\s|:`#=*_-]/.test(text) && !lines.has(text)) lines.set(text, offset);
    offset += line.length + 1;
  }
  return lines;
}

/** Each line of the body that holds a word, in a form that ignores spacing and markup, with its offset. */
function linesOf(file: SourceFile): Map<string, number> {
  return file.memo(indexLines);
}

/** A line that names an agent or its files is meant to differ between the copies. */
function agentWords({ agents }: Subject): string[] {
  return agents
    .flatMap(({ harness }) => [harness.id, ...harness.places.instructions, ...(harness.skills?.folders ?? [])])
    .map((word) => word.toLowerCase());
}

function linesOnlyIn(file: SourceFile, other: SourceFile, words: string[]): [string, number][] {
  const theirs = linesOf(other);
  return [...linesOf(file)].filter(
    ([line]) => !theirs.has(line) && !words.some((word) => line.toLowerCase().includes(word)),
  );
}

function shareOf(a: SourceFile, b: SourceFile): number {
  const [ours, theirs] = [linesOf(a), linesOf(b)];
  const most = Math.max(ours.size, theirs.size);
  if (Math.min(ours.size, theirs.size) < most * LEAST_SHARE) return 0;
  const shared = [...ours.keys()].filter((line) => theirs.has(line)).length;
  return shared < FEWEST_SHARED_LINES ? 0 : shared / most;
}

/** Copies that were added together, and differ only as they did then, come from one source that wants them to. */
function differByDesign({ workspace }: Subject, a: SourceFile, b: SourceFile, words: string[]): boolean {
  const history = History.of(workspace, 'paths');
  const [commit, other] = [a, b].map(
    ({ path }) => history.log.changesTo(path).find(({ kind }) => kind === 'added')?.step.after,
  );
  if (commit === undefined || commit !== other) return false;
  const texts = history.textsOf([a, b].map(({ path }) => `${commit}:${path}`));
  const first = ({ path, real }: SourceFile) =>
    new SourceFile(real, path, Buffer.from(texts.get(`${commit}:${path}`) ?? ''));
  const isOld = (own: SourceFile, copy: SourceFile) => {
    const then = new Map(linesOnlyIn(first(own), first(copy), words));
    return linesOnlyIn(own, copy, words).every(([line]) => then.has(line));
  };
  return isOld(a, b) && isOld(b, a);
}

function withoutThoseOf(agent: AgentContext, entries: FileEntry[]): FileEntry[] {
  const excluded = new Set(instructionsOf(agent).map(({ file }) => file));
  return entries.filter(({ file }) => !excluded.has(file)).slice(0, MOST_COMPARED);
}

function* driftedInstructions(subject: Subject, other: AgentContext, words: string[]): Iterable<Problem> {
  const isReported = (file: SourceFile) =>
    [subject, other].some(({ context }) =>
      context.faults.some((fault) => fault.kind === 'shadowed' && fault.file === file),
    );
  const copies = withoutThoseOf(subject, instructionsOf(other));
  for (const { file } of withoutThoseOf(other, instructionsOf(subject))) {
    for (const { file: copy } of copies) {
      const share = shareOf(file, copy);
      if (share < LEAST_SHARE || isReported(file) || isReported(copy)) continue;
      const [ours, theirs] = [linesOnlyIn(file, copy, words), linesOnlyIn(copy, file, words)];
      const [first] = ours;
      // One finding for a pair: in the file with more lines of its own.
      if (!first || ours.length < theirs.length || (ours.length === theirs.length && file.path > copy.path)) continue;
      if (differByDesign(subject, file, copy, words)) continue;
      yield {
        at: file,
        range: file.lineAround(first[1]),
        message: `${file.path} and ${copy.path} are copies for different agents and have drifted apart: ${plural(ours.length, 'line')} only here, from "${shorten(first[0], 50)}"${theirs.length > 0 ? `, and ${plural(theirs.length, 'line')} only there` : ''}`,
        help: 'Merge them into one file, and make the other a link to it.',
        affected: [...ours, ...theirs].map(([line]) => line).join('\n'),
        key: copy.path,
      };
    }
  }
}

function driftedSkills(subject: Subject, other: AgentContext, words: string[]): Problem[] {
  const theirs = new Map(listedSkills(subject.workspace, other).map((skill) => [skill.name, skill]));
  const drifted = listedSkills(subject.workspace, subject).flatMap((skill) => {
    const copy = theirs.get(skill.name);
    if (
      !copy ||
      copy.folder <= skill.folder ||
      copy.file.text === skill.file.text ||
      shareOf(skill.file, copy.file) < LEAST_SHARE
    )
      return [];
    const lines = [...linesOnlyIn(skill.file, copy.file, words), ...linesOnlyIn(copy.file, skill.file, words)];
    return lines.length > 0 && !differByDesign(subject, skill.file, copy.file, words)
      ? { ...skill, copy, differing: lines.map(([line]) => line).join('\n') }
      : [];
  });
  return byFolder(drifted).map((skills) => {
    const [{ file, folder, copy }] = skills;
    return {
      at: file,
      range: file.lineAround(0),
      message: `${plural(skills.length, 'skill')} in ${folder} ${skills.length === 1 ? 'has drifted from its copy' : 'have drifted from their copies'} in ${copy.folder}: ${namesOf(skills)}`,
      help: 'Keep one folder for each skill, and make the other a link to it.',
      affected: skills.map(({ differing }) => differing).join('\n'),
      key: copy.folder,
    };
  });
}

export const driftedCopies: Rule = {
  name: 'agents/drifted-copies',
  summary: 'Copies of one file, kept for different agents, no longer say the same',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.agentsMd,
  why: 'A change made to one copy reaches one agent. The others go on with the old instructions.',
  limits:
    'Files count as copies when 60% of their lines are the same, and lines that name an agent are left out. So are copies that were added in one commit and differ only as they did then. The difference may be meant.',
  examples: () => [
    {
      bad: { 'AGENTS.md': `${GUIDE}Test with pnpm.\n`, 'GEMINI.md': `${GUIDE}Test with npm.\n` },
      at: 'AGENTS.md:13',
      good: { 'AGENTS.md': `# For Codex\n${GUIDE}`, 'GEMINI.md': `# For Gemini\n${GUIDE}` },
    },
    {
      bad: {
        '.agents/skills/release/SKILL.md': `${SOUND_SKILL}${GUIDE}Sign the tag.\n`,
        '.claude/skills/release/SKILL.md': SOUND_SKILL + GUIDE,
      },
      at: '.agents/skills/release/SKILL.md:1',
      good: {
        '.agents/skills/release/SKILL.md': SOUND_SKILL + GUIDE,
        '.claude/skills/release/SKILL.md': SOUND_SKILL + GUIDE,
      },
    },
  ],
  check(subject) {
    const words = agentWords(subject);
    return otherAgents(subject).flatMap((other) => [
      ...driftedInstructions(subject, other, words),
      ...driftedSkills(subject, other, words),
    ]);
  },
};
