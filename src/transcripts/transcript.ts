import { InputError } from '../errors';
import { isRecord, stringAt } from '../text/collections';
import { jsonValueOf } from '../text/json';
import { formatNumber, listOf, plural } from '../text/words';
import { absolutePath, basename, dirname } from '../workspace/paths';
import type { RecordReader, TranscriptAgent, TranscriptEvent, TranscriptHeader } from './events';
import { LONGEST_LINE, streamLines } from './line-reader';
import { ChatReader, isChatRecord } from './readers/chat';
import { ClaudeReader, isClaudeRecord } from './readers/claude';
import { CodexReader, isCodexRecord } from './readers/codex';
import { GeminiReader, isGeminiRecord } from './readers/gemini';
import { DamagedRecord } from './readers/shared';

export type TranscriptFormat = TranscriptAgent | 'chat';

const FORMATS: readonly [
  TranscriptFormat,
  (record: unknown) => boolean,
  new (header: TranscriptHeader) => RecordReader,
][] = [
  ['codex', isCodexRecord, CodexReader],
  ['gemini', isGeminiRecord, GeminiReader],
  ['claude', isClaudeRecord, ClaudeReader],
  ['chat', isChatRecord, ChatReader],
];

const LINES_NAMED = 5;
const RECORDS_PEEKED = 50;

/** Lines that are torn, not JSON or too long, or whose counts are not counts. */
export interface TranscriptDamage {
  count: number;
  /** The first few. */
  lines: number[];
  /** What is wrong with the first one that is sound JSON, in which the eye finds no damage. */
  cause?: string;
}

export function describeDamage(path: string, { count, lines, cause }: TranscriptDamage): string {
  const named = listOf([
    ...lines.map(String),
    ...(count > lines.length ? [`${formatNumber(count - lines.length)} more`] : []),
  ]);
  return `${path}: skipped ${plural(count, 'damaged line')} (${named})${cause ? `; ${cause}` : ''}`;
}

/** One transcript file, read as a stream. Its format is told by its records, not by its name. */
export class Transcript {
  format: TranscriptFormat | undefined;
  readonly header: TranscriptHeader = {};
  readonly damage: TranscriptDamage = { count: 0, lines: [] };
  /** The first time that a record gives. */
  start: number | undefined;
  /** How many have been read. */
  records = 0;
  private reader: RecordReader | undefined;
  private hasBareReturns = false;

  constructor(readonly path: string) {}

  /** Reads no further than is needed for the format, the start and the header. */
  static peek(path: string): Transcript {
    const transcript = new Transcript(path);
    for (const _ of transcript.events(RECORDS_PEEKED)) {
      if (transcript.header.isSubagent !== undefined) break;
    }
    return transcript;
  }

  /** Call it after reading: throws when the file held something else than a transcript. */
  expectFormat(): void {
    if (this.format || this.records + this.damage.count === 0) return;
    if (this.hasBareReturns)
      throw new InputError(`the lines of ${this.path} end in a carriage return alone; save it with LF or CRLF`);
    throw new InputError(`${this.path} is not a transcript of Claude Code, Codex or Gemini CLI`);
  }

  *events(mostRecords = Number.POSITIVE_INFINITY): Iterable<TranscriptEvent> {
    let place: { line: number; time?: number } = { line: 0 };
    for (const [line, record] of this.parsedLines()) {
      const time = Date.parse(stringAt(record, 'timestamp') ?? stringAt(record, 'startTime') ?? '');
      place = { line, time: Number.isNaN(time) ? place.time : time };
      this.start ??= place.time;
      this.reader ??= this.recognise(record);
      try {
        for (const happening of this.reader?.read(record) ?? []) yield Object.assign(happening, place);
      } catch (error) {
        if (!(error instanceof DamagedRecord)) throw error;
        this.noteDamage(line);
        this.damage.cause ??= `on line ${line}, ${error.message}`;
      }
      // Gemini CLI files a subagent's transcript in a folder that is named after the conversation.
      if (this.header.isSubagent) this.header.id ??= basename(dirname(absolutePath(this.path)));
      if (++this.records === mostRecords) break;
    }
    for (const happening of this.reader?.finish() ?? []) yield Object.assign(happening, place);
  }

  private recognise(record: unknown): RecordReader | undefined {
    const [format, , Reader] = FORMATS.find(([, recognises]) => recognises(record)) ?? [];
    this.format = format;
    return Reader && new Reader(this.header);
  }

  private *parsedLines(): Iterable<[line: number, record: unknown]> {
    let line = 0;
    // A file that opens like indented JSON is one document, unless a line of it turns out to be a whole record.
    let document: string | undefined;
    for (const text of streamLines(this.path)) {
      line++;
      if (line === 1 && /^[[{]\s*$/.test(text ?? '')) document = '';
      if (line === 2 && document?.startsWith('{') && isRecord(jsonValueOf(text ?? ''))) {
        document = undefined;
        this.noteDamage(1);
      }
      if (document === undefined) {
        if (text?.trim() !== '') yield* this.parse(text, line);
        continue;
      }
      document += `${text}\n`;
      if (document.length > LONGEST_LINE)
        throw new InputError(`cannot read ${this.path}: it is one JSON document over 24 MiB`);
    }
    if (document !== undefined) yield* this.parse(document, 1);
  }

  private *parse(text: string | undefined, line: number): Iterable<[line: number, record: unknown]> {
    const value = text === undefined ? undefined : jsonValueOf(text);
    if (Array.isArray(value) && !this.reader) for (const record of value) yield [line, record];
    else if (isRecord(value)) yield [line, value];
    else {
      this.hasBareReturns ||= text?.includes('}\r{') ?? false;
      this.noteDamage(line);
    }
  }

  private noteDamage(line: number): void {
    if (this.damage.count++ < LINES_NAMED) this.damage.lines.push(line);
  }
}
