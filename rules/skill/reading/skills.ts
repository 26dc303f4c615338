import type { Entry, Fault } from '../../../src/harnesses/context';
import { type Field, findFields } from '../../../src/markdown/front-matter';
import { parseYaml, type YamlError } from '../../../src/markdown/yaml';
import { cached, groupBy, isRecord, uniqueBy } from '../../../src/text/collections';
import type { Range } from '../../../src/text/ranges';
import { basename, dirname } from '../../../src/workspace/paths';
import type { SourceFile } from '../../../src/workspace/source-file';
import type { Problem, Subject } from '../../rule';
import { isInPlugin, isPageOfSkill } from './setting';
import { lacksTriggerClause } from './trigger-clause';

/** Front matter as far as it can be made out, so that one bad value does not hide the rest. */
export interface SkillHeader {
  /** Undefined when there is no front matter, or it is no map. */
  values: Record<string, unknown> | undefined;
  fields: Field[];
  errors: YamlError[];
}

export interface CheckedSkill extends SkillHeader {
  entry: Entry;
  file: SourceFile;
  /** The name of its folder, as the agent finds it. */
  folderName: string;
  /** What the harnesses have stated about this file, and the `load/` rules therefore report. */
  faults: Fault[];
  /** True where an agent loads it that documents a looser format than the specification. */
  isLoose: boolean;
}

const skillLists = () => new WeakMap<Subject, CheckedSkill[]>();

function salvage(file: SourceFile, field: Field): unknown {
  const { data, errors } = parseYaml(file.slice(field));
  if (errors.length === 0 && isRecord(data)) return data[field.key];
  return file.slice(field.value).replace(/\s+/g, ' ').trim();
}

function readHeader(file: SourceFile): SkillHeader {
  const yaml = file.isLegible ? file.frontMatter?.yaml : undefined;
  if (!yaml) return { values: undefined, fields: [], errors: [] };
  const { data, errors } = file.parseYaml(file.slice(yaml));
  if (errors.some(({ code }) => code === 'LIMIT')) return { values: undefined, fields: [], errors };
  const fields = findFields(file.text, yaml);
  if (errors.length === 0) return { values: data === null ? {} : isRecord(data) ? data : undefined, fields, errors };
  const values = Object.fromEntries(fields.map((field) => [field.key, salvage(file, field)]));
  return { values: fields.length > 0 ? values : undefined, fields, errors };
}

function folderNameOf({ workspace }: Subject, entry: Entry, file: SourceFile): string {
  return basename(dirname(workspace.resolve(workspace.root, entry.path) ?? file.real));
}

/** The skills that the user writes, each real file once. */
export function skillsOf(subject: Subject): CheckedSkill[] {
  return cached(subject.workspace.memo(skillLists), subject, () => {
    const stated = groupBy(
      subject.agents.flatMap(({ context }) => context.faults),
      ({ file }) => file,
    );
    const lenient = subject.isPublished ? [] : subject.agents.filter(({ harness }) => harness.skills?.isLoose);
    const loose = new Set(
      lenient
        .flatMap(({ context }) => context.entries)
        .flatMap((entry) => (entry.class === 'onDemand' ? entry.file : [])),
    );
    const skills = subject.context.entries.flatMap((entry) => {
      const { file } = entry;
      if (entry.kind !== 'skill' || entry.installed || entry.class === 'ignored' || !file) return [];
      const faults = stated.get(file) ?? [];
      // A misplaced file, a shadowed copy or a template is no skill of this agent; a refused one is meant to be.
      if (!subject.isPublished && entry.class === 'dropped' && !faults.some(({ kind }) => kind === 'rejected'))
        return [];
      const header = file.memo(readHeader);
      return {
        ...header,
        entry,
        file,
        faults,
        isLoose: loose.has(file),
        folderName: folderNameOf(subject, entry, file),
      };
    });
    return uniqueBy(skills, ({ file }) => file);
  });
}

export function fieldOf({ fields }: CheckedSkill, key: string): Field | undefined {
  return fields.findLast((field) => field.key === key);
}

/** The place of a key, else the first line. */
export function rangeOf(skill: CheckedSkill, key: string): Range {
  const { start, end } = fieldOf(skill, key) ?? skill.file.lineAround(0);
  return { start, end };
}

/** A scalar as text, as the reference validator reads it; undefined for a list or a map. */
export function fieldText(value: unknown): string | undefined {
  return value instanceof Object ? undefined : String(value ?? '');
}

/** In code points. */
export function lengthOf(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/** What the model reads to choose the skill; undefined when only the user starts it, or a path does. */
export function triggerTextOf({ values, entry }: CheckedSkill): string | undefined {
  if (!values || String(values['disable-model-invocation']) === 'true' || values.paths) return undefined;
  if (entry.class === 'dropped' || entry.reason.startsWith('not listed')) return undefined;
  return fieldText(values.description)?.trim() || undefined;
}

export function lacksTrigger(skill: CheckedSkill): boolean {
  const text = triggerTextOf(skill);
  const isLost = skill.faults.some(({ kind }) => kind === 'description-lost');
  return !!text && !skill.values?.when_to_use && !isLost && lacksTriggerClause(text);
}

/** Whether a skill's file leaves the model to guess when to use it. */
export function fileLacksTrigger(entry: Entry, file: SourceFile): boolean {
  return lacksTrigger({ ...file.memo(readHeader), entry, file, faults: [], isLoose: false, folderName: '' });
}

/** Whether a `load/` rule has a finding on these lines already. */
function isStated({ file, faults }: CheckedSkill, range: Range): boolean {
  const line = file.lineAround(range.start);
  return faults.some(
    (fault) =>
      !['listing-over-budget', 'name-taken'].includes(fault.kind) &&
      fault.range &&
      fault.range.start <= Math.max(range.end, line.end) &&
      fault.range.end >= line.start,
  );
}

/** A breach of the specification: an error in a published skill, information where the agent in use does not mind. */
export function breach(
  subject: Subject,
  skill: CheckedSkill,
  problem: Omit<Problem, 'at'> & { range: Range },
): Problem[] {
  if (subject.isPublished)
    return [{ at: skill.file, ...problem, ...(isPageOfSkill(subject.workspace, skill.file) && { severity: 'info' }) }];
  if (isStated(skill, problem.range)) return [];
  const help = `${problem.help} This does not stop it from loading here, but a stricter agent may refuse it.`;
  return [{ at: skill.file, ...problem, help, severity: 'info' }];
}

/** Whether a departure from the specification that no agent minds is meant: in a plugin, or shared with another skill. */
export function isHouseStyle(
  subject: Subject,
  skill: CheckedSkill,
  departs: (values: Record<string, unknown>) => boolean,
): boolean {
  return (
    isInPlugin(subject.workspace, skill.file) ||
    skillsOf(subject).some((other) => other !== skill && departs(other.values ?? {}))
  );
}
