import { isAbsentByDesign, isInRecord } from '../../src/project/cited/absence';
import { homeFolders, surroundingsOf } from '../../src/project/cited/documents';
import { isPlaceholder, isUnderImaginedLead, speaksOfAbsentThing } from '../../src/project/cited/look-alikes';
import { Repository } from '../../src/project/repository';
import { checkedDocuments } from '../../src/project/stale/documents';
import { type CitedGlob, citedGlobs, fixedPart, isDeadGlob } from '../../src/project/stale/globs';
import { agesOf, type Loss, whenOf } from '../../src/project/stale/losses';
import { isStillRead } from '../../src/project/stale/run-time-paths';
import { History } from '../../src/workspace/git/history';
import { globMatcher } from '../../src/workspace/globs';
import { join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';

const MOST_GLOBS = 100;
const MOST_STARTS = 30;

const sampleOf = (glob: string) => glob.replace(/\{([^,}]*)[^}]*\}/g, '$1').replace(/\*+/g, 'a');

/** Prose may start a glob from any folder that has its first name, and may mean folders as well as files. */
function isDead(workspace: Workspace, file: SourceFile, glob: string): boolean {
  const repository = Repository.of(workspace);
  const [top = ''] = glob.split('/');
  const others = repository.endingWith(top).map((path) => join(workspace.root, path.slice(0, -top.length)));
  const starts = [...new Set([...homeFolders(workspace, file), ...others])];
  return (
    starts.length <= MOST_STARTS &&
    starts.every((start) => !repository.isUntracked(join(start, sampleOf(glob))) && isDeadGlob(workspace, start, glob))
  );
}

function lossOf(workspace: Workspace, history: History, file: SourceFile, cited: CitedGlob): Loss[] {
  const isMatch = globMatcher([cited.glob, `${cited.glob.replace(/\/$/, '')}/**`]);
  const deletions = homeFolders(workspace, file).flatMap((home) => {
    const deleted = history.log.deletionsOf(relative(workspace.root, join(home, fixedPart(cited.glob))));
    return deleted.find(({ path }) => isMatch(relative(home, join(workspace.root, path)))) ?? [];
  });
  return deletions.slice(0, 1).map(({ step }) => ({ file, cited, step }));
}

function isClaimed(workspace: Workspace, file: SourceFile, cited: CitedGlob): boolean {
  const { glob, block } = cited;
  return (
    /\.\w+\}?$/.test(glob) &&
    homeFolders(workspace, file).some((home) => workspace.isFolder(join(home, glob.split('/')[0] as string))) &&
    !homeFolders(workspace, file).some((home) => Repository.of(workspace).mayAppear(join(home, sampleOf(glob)))) &&
    !isPlaceholder(glob.replace(/[*{},]/g, '')) &&
    !speaksOfAbsentThing(file.text, cited, block) &&
    !isUnderImaginedLead(surroundingsOf(file, block)) &&
    !isInRecord(file, block)
  );
}

function* check(subject: Subject): Iterable<Problem> {
  const { workspace } = subject;
  const documents = checkedDocuments(subject);
  const history = History.of(workspace, 'paths');
  const suspects = documents.files.flatMap((file) =>
    citedGlobs(file)
      .slice(0, MOST_GLOBS)
      .filter((cited) => documents.isRead(file, cited) && isDead(workspace, file, cited.glob))
      .filter((cited) => !isAbsentByDesign(file.text, { ...cited, path: cited.glob }, cited.block))
      .map((cited) => ({ file, cited })),
  );
  const ages = agesOf(
    history,
    suspects.flatMap(({ file, cited }) => lossOf(workspace, history, file, cited)),
  );
  const losses = new Map([...ages].map(([{ cited, step }, age]) => [cited, { step, age }]));
  for (const { file, cited } of suspects) {
    const loss = losses.get(cited);
    const isProved = loss?.age === 'line' || loss?.age === 'mention';
    if (loss && isStillRead(history, cited.glob)) continue;
    if (!isProved && (loss?.age === 'known' || !isClaimed(workspace, file, cited))) continue;
    if (!loss) history.admitLack();
    yield {
      at: file,
      range: { start: cited.start, end: cited.end },
      message: `${cited.glob} matches no file${loss ? `: the last one was deleted ${whenOf(loss.step)}` : ''}`,
      lostIn: loss?.step,
      help: 'Correct the pattern, or remove what is said about it.',
      severity: isProved && !documents.isPointedTo(file) ? undefined : 'info',
    };
  }
}

const MAIL = { 'src/mail/texts/reminder.txt': 'Please return the tool.\n' };

export const stalePattern: Rule = {
  name: 'stale/pattern',
  summary: 'The instructions cite a glob that matches no file',
  severity: 'warn',
  evidence: 'enforced',
  since: 2,
  source: SOURCES.staleReferences,
  why: 'The agent searches where it is told to, finds nothing, and concludes that there is nothing.',
  limits:
    'The pattern may describe files that are yet to come, so it is a warning only when history shows that it matched while the line stood there. A pattern without a folder, such as `*.test.ts`, is passed over.',
  examples: () => [
    {
      bad: { ...MAIL, 'CLAUDE.md': 'Mail texts are in `src/mail/*.txt`.\n' },
      at: 'CLAUDE.md:1',
      good: { ...MAIL, 'CLAUDE.md': 'Mail texts are in `src/mail/texts/*.txt`.\n' },
    },
  ],
  check,
};
