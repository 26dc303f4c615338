import { isProse, residentDocuments } from '../harnesses/documents';
import type { AgentInProject } from '../harnesses/harness';
import { cached } from '../text/collections';
import { mergeRanges, type Range } from '../text/ranges';
import { plural } from '../text/words';
import type { SourceFile } from '../workspace/source-file';
import type { Claim, Claimant, Survey } from './claims';
import { Page } from './page';
import { sizeOf } from './passage';

/** In the order in which detectors get to claim text. */
export interface Stages<Member extends Claimant = Claimant> {
  /** What `--fix` deletes. It comes first, so that it is the same with and without the moves. */
  deletions: readonly Member[];
  /** Run until they find no more, since one move can leave a section that concerns one thing only. */
  moves: readonly Member[];
  /** What no patch acts on, so that it must not keep text from being moved. */
  advice: readonly Member[];
}

const MOST_FINDINGS_IN_A_FILE = 8;
const MOST_MOVES_IN_A_FILE = 16;
const MOST_ROUNDS = 4;

/** Sorted, and joined across the blank lines between them. */
function joined(file: SourceFile, ranges: readonly Range[]): Range[] {
  const sorted = mergeRanges(ranges);
  return mergeRanges(
    sorted.map(({ start, end }, index) => {
      const next = sorted[index + 1]?.start ?? end;
      return { start, end: file.text.slice(end, next).trim() === '' ? next : end };
    }),
  );
}

function foldedIntoOne(claims: Claim[]): Claim {
  const first = claims[0] as Claim;
  const destinations = new Set(claims.map(({ proposal }) => JSON.stringify(proposal)));
  return {
    ...first,
    passages: claims.flatMap(({ passages }) => passages),
    ranges: claims.flatMap(({ ranges, passages }) => ranges ?? passages),
    message: `${first.message}; likewise in ${plural(claims.length - 1, 'more place')}`,
    proposal:
      first.proposal.action === 'move' && destinations.size > 1
        ? { ...first.proposal, destination: { to: 'document' } }
        : first.proposal,
  };
}

function fewEnough(claims: Claim[]): Claim[] {
  const most = claims[0]?.proposal.action === 'move' ? MOST_MOVES_IN_A_FILE : MOST_FINDINGS_IN_A_FILE;
  if (claims.length <= most) return claims;
  const largestFirst = claims.toSorted((a, b) => sizeOf(b.passages) - sizeOf(a.passages));
  const rest = largestFirst.slice(most - 1).sort((a, b) => (a.passages[0]?.start ?? 0) - (b.passages[0]?.start ?? 0));
  return [...largestFirst.slice(0, most - 1), foldedIntoOne(rest)];
}

/** A claim with its file, and the ranges that it takes out. */
export type PlacedClaim = Omit<Claim, 'passages' | 'ranges'> & { at: SourceFile; range: Range };

function placed({ file }: Page, { passages, ranges: own, proposal, ...wording }: Claim): PlacedClaim {
  const ranges = joined(file, own ?? passages);
  const range = { start: ranges[0]?.start ?? 0, end: ranges.at(-1)?.end ?? 0 };
  return { at: file, range, ...wording, proposal: { ...proposal, ranges } };
}

type IsOff = (detector: Claimant, path: string) => boolean;
type Results = (detector: Claimant) => PlacedClaim[];

/** The later stages wait until one of their detectors is asked for. */
function runStages(stages: Stages, survey: Survey, isOff: IsOff): Results {
  const found = new Map<Claimant, Map<Page, Claim[]>>();
  const run = (detectors: readonly Claimant[], pages: readonly Page[]) => {
    const changed = new Set<Page>();
    for (const detector of detectors) {
      const byPage = cached(found, detector, () => new Map());
      for (const page of pages.filter(({ file }) => !isOff(detector, file.path))) {
        for (const claim of detector.find(page, survey)) {
          page.take(claim.passages);
          cached(byPage, page, () => []).push(claim);
          changed.add(page);
        }
      }
    }
    return [...changed];
  };
  const editable = survey.pages.filter(({ isEditable }) => isEditable);
  run(stages.deletions, editable);
  let pending: Page[] | undefined;
  const problems = new Map<Claimant, PlacedClaim[]>();
  return (detector) => {
    if (!pending && !stages.deletions.includes(detector)) {
      pending = editable;
      for (let round = 0; round < MOST_ROUNDS && pending.length > 0; round++) pending = run(stages.moves, pending);
      run(stages.advice, editable);
    }
    return cached(problems, detector, () =>
      [...(found.get(detector) ?? [])].flatMap(([page, claims]) =>
        fewEnough(claims).map((claim) => placed(page, claim)),
      ),
    );
  };
}

const resultsByFiles = () => new Map<string, Results>();

export function surveyed(stages: Stages, subject: AgentInProject, isOff: IsOff, asked: readonly Claimant[]): Results {
  const { workspace, cwd, agents, context } = subject;
  // A rule that is resident by mistake is mended as a whole, by the repair of its scope.
  const misloaded = new Set(context.faults.filter(({ kind }) => kind === 'always-loaded').map(({ file }) => file));
  const documents = residentDocuments(subject).filter(
    (document) =>
      isProse(document) && !misloaded.has(document.file) && !['output-style', 'system-prompt'].includes(document.kind),
  );
  const key = JSON.stringify([
    cwd,
    agents.map(({ harness }) => harness.id),
    Object.values(stages)
      .flat()
      .map((one) => asked.includes(one)),
    documents.map(({ file, kind, ranges }) => [
      file.real,
      kind,
      ranges,
      Object.values(stages)
        .flat()
        .map((one) => isOff(one, file.path)),
    ]),
  ]);
  const known = workspace.memo(resultsByFiles);
  return cached(known, key, () =>
    runStages(
      stages,
      { workspace, cwd, agents, asked, pages: documents.map((document) => new Page(document, workspace)) },
      isOff,
    ),
  );
}
