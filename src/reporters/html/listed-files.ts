import { SEVERITIES } from '../../../rules/rule';
import type { Audit } from '../../audit/run/audit';
import type { Finding } from '../../audit/run/findings';
import type { CountedEntry, Measurement } from '../../audit/run/measure';
import type { Entry } from '../../harnesses/context';
import { cached, sum } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { compareText } from '../../text/words';
import type { SourceFile } from '../../workspace/source-file';

export interface ListedFile {
  file: SourceFile;
  /** Its id on the page. */
  id: string;
  /** What each agent makes of it, in the audit's order of agents. */
  readers: Map<Measurement, CountedEntry[]>;
  /** The comments and front matter that each agent takes out on purpose. */
  stripped: Map<Measurement, Range[][]>;
  findings: Finding[];
  /** How many of its lines are on the page. */
  shownLines: number;
}

/** Enough for any real instruction file, and few enough that the page of a large library opens at once. */
const ROOM = { page: { lines: 40_000, characters: 3_000_000 }, file: { lines: 5_000, characters: 400_000 } };

/** Settings hold credentials in more shapes than masking knows, so their text stays off the page. */
function isSettings({ kind, path, ranges }: Entry): boolean {
  const isListedFromSettings = !ranges && /\.jsonc?$/.test(path);
  return kind === 'settings' || kind === 'hook' || kind.startsWith('mcp-') || isListedFromSettings;
}

function tokensSentWhole({ readers }: ListedFile): number {
  const entries = [...readers.values()].flat();
  return sum(entries.filter((entry) => entry.class === 'resident' && entry.ranges).map(({ tokens }) => tokens));
}

/** Resident files, then the rest by their gravest finding. */
function rankOf(listed: ListedFile): number {
  const [gravest] = listed.findings;
  if (tokensSentWhole(listed) > 0) return -1;
  return gravest ? SEVERITIES.indexOf(gravest.severity) : SEVERITIES.length;
}

/** The files of a report, and the links into their texts. */
export class ListedFiles {
  readonly all: ListedFile[];
  private readonly byFile = new Map<SourceFile, ListedFile>();

  constructor({ agents, findings }: Audit, isUnlimited: boolean) {
    const listed = (file: SourceFile) =>
      cached(this.byFile, file, () => ({
        file,
        id: '',
        readers: new Map(),
        stripped: new Map(),
        findings: [],
        shownLines: 0,
      }));
    for (const agent of agents) {
      for (const entry of (['resident', 'onDemand', 'dropped'] as const).flatMap((own) => agent.entriesOf(own))) {
        if (entry.file && !isSettings(entry)) cached(listed(entry.file).readers, agent, () => []).push(entry);
      }
      for (const { kind, file, ranges = [] } of agent.context.entries) {
        const own = kind === 'stripped' && file ? this.byFile.get(file) : undefined;
        if (own) cached(own.stripped, agent, () => []).push(ranges);
      }
    }
    for (const finding of findings) {
      const { file } = finding;
      if (file && (this.byFile.has(file) || /\.mdc?$|rules$/i.test(file.path))) listed(file).findings.push(finding);
    }
    this.all = [...this.byFile.values()]
      .map((own) => ({ own, rank: rankOf(own), tokens: tokensSentWhole(own) }))
      .sort((a, b) => a.rank - b.rank || b.tokens - a.tokens || compareText(a.own.file.path, b.own.file.path))
      .map(({ own }, index) => Object.assign(own, { id: `f${index + 1}` }));
    this.shareRoom(isUnlimited);
  }

  /** Where a line is on the page, or failing that its file. */
  linkTo(file: SourceFile | undefined, line = 1): string | undefined {
    const listed = file && this.byFile.get(file);
    return listed && `#${listed.id}${line <= listed.shownLines ? `-${line}` : ''}`;
  }

  findingsIn(file: SourceFile | undefined): Finding[] {
    return (file && this.byFile.get(file)?.findings) ?? [];
  }

  private shareRoom(isUnlimited: boolean): void {
    const left = { ...ROOM.page };
    for (const listed of this.all.filter(({ file }) => file.isLegible)) {
      const { lines, text } = listed.file;
      if (left.lines <= 0 || left.characters <= 0) return;
      const fitting = text.length > ROOM.file.characters ? lines.lineAt(ROOM.file.characters) - 1 : lines.count;
      listed.shownLines = isUnlimited ? lines.count : Math.min(fitting, ROOM.file.lines);
      if (isUnlimited) continue;
      left.lines -= listed.shownLines;
      left.characters -= lines.startOf(listed.shownLines + 1);
    }
  }
}
