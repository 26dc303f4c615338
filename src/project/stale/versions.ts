import type { Block } from '../../markdown/document';
import { anyCase } from '../../text/any-case';
import { stringAt } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { History } from '../../workspace/git/history';
import { basename, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { parseJson } from '../../workspace/structured';
import type { Workspace } from '../../workspace/workspace';
import { isInRecord } from '../cited/absence';
import { homeFolders, isText } from '../cited/documents';
import { EXAMPLE_WORDS, sentenceAround } from '../cited/look-alikes';
import { allDependenciesOf, type Dependency, dependenciesOf, keyOf, tomlTables } from '../dependencies';
import { runsImage } from '../images';

/** "React 18", "Go 1.22+" or "Version: 2.3.0". The range is that of the number. */
interface CitedVersion extends Range {
  /** The last words before the number, as one, two and three of them. */
  names: string[];
  numbers: number[];
  isFloor: boolean;
  block: Block;
}

type Declaration = Omit<Dependency, 'manifest'>;

export interface Contradiction extends Declaration {
  cited: CitedVersion;
  /** False when the two differ only in a minor version, unless the text promises that an older runtime will do. */
  isMajor: boolean;
}

const VERSION =
  /(?<=[\w*`)\]|:][ @]{1,2}(?:[*`]{1,2}|\((?=v|[\d.]+\)))?)(?:>= ?|[v^~])?(\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)?(\+| or (?:later|newer|higher|above))?(?![\w%/–-]|[.,:]\d|(?<![.v]\d+) (?:spaces|tabs|times|workers|threads|seconds|files|tests)\b| ?(?:[-–/&]|or|and|to) ?v?\d)/dg;
const OF_ANOTHER_TIME = anyCase(
  /\b(?:since|until|before|after|from|prior|older|earlier|below|up to|added|introduced|removed|deprecated|dropped|changed|fixed|was|were|had|legacy|previous\w*|former\w*|upgrad\w+|migrat\w+|bump\w*|will|planned|next (?:release|major)|not|never|no|avoid|unlike|instead|vs|compatib\w+|supports?|tested|if|when)\b|n't|→|->/,
);
/** Their manifests give the oldest version that works, or none. */
const RUNTIME = /^(?:node|python|go|rust|ruby|php|java|dotnet)$/;

const MOST_MAJORS_BEHIND = 3;
const MOST_MANIFESTS = 150;

function versionsIn({ text }: SourceFile, block: Block): CitedVersion[] {
  const source = text.slice(block.start, block.end);
  return [...source.matchAll(VERSION)].map((match) => {
    const [from = 0, to = 0] = match.indices?.[1] ?? [];
    const lead = source.slice(Math.max(0, match.index - 60), match.index).replace(/[\s*`|:(@]+$/, '');
    const words = (/[\w@./ -]*$/.exec(lead)?.[0] ?? '').split(' ').filter((word) => /\w/.test(word));
    const named =
      words.length > 1 &&
      /^version$/i.test(words.at(-1) ?? '') &&
      !/^(?:current|project|app|package)$/i.test(words.at(-2) ?? '')
        ? words.slice(0, -1)
        : words;
    return {
      start: block.start + from,
      end: block.start + to,
      names: [3, 2, 1].map((count) => named.slice(-count).join(' ')),
      numbers: (match[1] as string).split('.').map(Number),
      isFloor: match[2] !== undefined || match[0].startsWith('>'),
      block,
    };
  });
}

function findCitedVersions(file: SourceFile): CitedVersion[] {
  return file.markdown.allBlocks
    .filter((block) => isText(block) && /\d/.test(block.content))
    .flatMap((block) => versionsIn(file, block));
}

/** The name and version of the package that a file lies in. */
function ownPackage(workspace: Workspace, file: SourceFile): Declaration | undefined {
  const paths = homeFolders(workspace, file).flatMap((home) =>
    ['package.json', 'pyproject.toml', 'Cargo.toml'].map((name) => join(home, name)),
  );
  const manifest = workspace.read(paths.find((path) => workspace.isFile(path)) ?? '');
  if (!manifest) return undefined;
  const parsed = basename(manifest.path) === 'package.json' ? parseJson(manifest.text) : undefined;
  const table = parsed ? '' : tomlTables(manifest.text, /^\[(?:project|package|tool\.poetry)\]/);
  const field = (key: string) =>
    parsed?.ok ? stringAt(parsed.data, key) : new RegExp(`^${key} ?= ?"([^"\\n]+)"`, 'm').exec(table)?.[1];
  const [name, version] = [field('name'), field('version')];
  // These are what a generator leaves in a package that is never published.
  return name && version && !/^(?:0\.0\.[01]|[01]\.[01]\.0)(?:$|-)/.test(version)
    ? { name, version, path: manifest.path }
    : undefined;
}

/** The place of the first number that rules the cited version out; -1 if the manifest allows it, or cannot be read as one range. */
function differenceOf({ numbers, isFloor }: CitedVersion, key: string, range: string): number {
  const [, operator, version] =
    /^(\^|~[=>]?|>=|==?|v|) ?(\d+(?:\.\d+)*)(?:\.[x*])?(?:-[\w.-]+)?(?:, ?<[\d.=]+)?$/.exec(range) ?? [];
  if (version === undefined) return -1;
  const declared = version
    .replace(key === 'java' ? /^1\./ : /^$/, '')
    .split('.')
    .map(Number);
  const place = numbers.findIndex((number, index) => index < declared.length && number !== declared[index]);
  if (place === -1) return -1;
  const isOlder = (numbers[place] as number) < (declared[place] as number);
  // Java's number is that of the compiler, which also builds for older releases.
  if (RUNTIME.test(key)) return isOlder && !(key === 'java' && isFloor) ? place : -1;
  const allowsNewer = operator === '>=' || (place > 0 && operator !== '' && !operator?.startsWith('='));
  return (isOlder ? isFloor : allowsNewer) ? -1 : place;
}

/** `@sentry/remix` is not Remix, and only the core of a family has the family's version. */
function isTheThing({ name }: Dependency, key: string): boolean {
  const [, family = name] =
    /^@?([^/]+)\/(?:core|framework|client)$/.exec(name) ??
    /^(?:org\.springframework\.boot|spring-boot-starter-parent)$()/.exec(name) ??
    [];
  return family === '' || keyOf(family) === key || keyOf(name) === key;
}

function heldAgainst(
  known: Map<string, Dependency[]>,
  file: SourceFile,
  cited: CitedVersion,
): Contradiction | undefined {
  const [major = 0, minor] = cited.numbers;
  const name = cited.names.find((candidate) => known.has(keyOf(candidate)));
  // "next 3" is English.
  if (name === undefined || (minor === undefined && !/[A-Z]/.test(name) && file.text[cited.start - 1] === ' '))
    return undefined;
  const key = keyOf(name);
  const declared = (known.get(key) ?? []).filter((own) => own.version !== '' && isTheThing(own, key));
  // `junit-jupiter` is the JUnit of today, though `junit` stays for old tests.
  const relatives = (known.get(key) ?? []).filter((own) => keyOf(own.name.split(':').at(-1) ?? '').startsWith(key));
  if (relatives.some((own) => !isTheThing(own, key) && own.version.startsWith(`${major}.`))) return undefined;
  const places = declared.map(({ version }) => differenceOf(cited, key, version));
  const [first] = declared;
  const place = Math.max(...places);
  const breaking = cited.isFloor && /^(?:python|go|ruby|php)$/.test(key) ? 1 : 0;
  // A difference in the last part is no news, and a far larger number counts something else.
  const isFar = major > Number(/\d+/.exec(first?.version ?? '')?.[0]) + 2;
  return first && !places.includes(-1) && place < 2 && !isFar
    ? { ...first, cited, name, isMajor: place <= breaking }
    : undefined;
}

function contradictionOf(workspace: Workspace, file: SourceFile, cited: CitedVersion): Contradiction | undefined {
  const { names, numbers } = cited;
  const own = numbers.length === 3 && !cited.isFloor ? ownPackage(workspace, file) : undefined;
  const isOwn = (name: string) =>
    /^(?:current|project|app|package) version$/i.test(name) || keyOf(name) === keyOf(basename(own?.name ?? ''));
  if (own && names.some(isOwn))
    return own.version.startsWith(numbers.join('.')) ? undefined : { ...own, cited, isMajor: true };
  // Most versions are right, and the nearest manifests show it.
  return heldAgainst(dependenciesOf(workspace), file, cited) && heldAgainst(allDependenciesOf(workspace), file, cited);
}

function namesAnother(file: SourceFile, cited: CitedVersion): boolean {
  const name = keyOf(cited.names.at(-1) ?? '');
  return file
    .memo(findCitedVersions)
    .some(
      (other) =>
        other.block === cited.block &&
        other.numbers[0] !== cited.numbers[0] &&
        keyOf(other.names.at(-1) ?? '') === name,
    );
}

/** "UUID v5" is no release of the package `uuid`. A number far behind the manifest's is one only if the manifest once had it. */
function countsSomethingElse(workspace: Workspace, { cited, name, path, version }: Contradiction): boolean {
  const [major = 0] = cited.numbers;
  const isFar = major + MOST_MAJORS_BEHIND < Number(/\d+/.exec(version)?.[0]);
  if (!isFar || cited.numbers.length > 1 || RUNTIME.test(keyOf(name))) return false;
  const history = History.of(workspace, 'versions');
  const changes = history.log
    .changesTo(path)
    .filter(({ kind }) => kind !== 'added')
    .slice(0, MOST_MANIFESTS);
  const hasMajor = new RegExp(`["'=>~^v ]${major}\\.`);
  const lines = [...history.textsOf(changes.map(({ blob }) => blob)).values()].flatMap((text) => text.split('\n'));
  const wasDeclared = lines.some((line) => hasMajor.test(line) && keyOf(line).includes(keyOf(name)));
  if (!wasDeclared) history.admitLack();
  return !wasDeclared;
}

/** A server and its client library share a name, and not a version. */
function isOfServer(workspace: Workspace, { name, cited }: Contradiction): boolean {
  return !RUNTIME.test(keyOf(name)) && runsImage(workspace, name, cited.numbers[0] ?? 0);
}

/** The versions that a file states as today's, and that every manifest which knows the thing rules out. */
export function contradictedVersions(workspace: Workspace, file: SourceFile): Contradiction[] {
  return file.memo(findCitedVersions).flatMap((cited) => {
    const contradiction = contradictionOf(workspace, file, cited);
    if (!contradiction || isInRecord(file, cited.block)) return [];
    const [before, after] = sentenceAround(file.text, cited, cited.block);
    // "`t.Context()` (Go 1.21+)" says since when the thing before it exists.
    const isRuntime = RUNTIME.test(keyOf(contradiction.name));
    if ((cited.isFloor || isRuntime) && /\S ?\([^()]*$/.test(before)) return [];
    // "Go 1.24+ features" and the heading "Laravel 10 Structure" name what came with a release.
    const isOfNoun = cited.block.type === 'heading' ? /^\+? \p{L}/u : /^\+ (?:\p{L}{3,}s|(?!Required)\p{Lu}\p{Ll}+)\b/u;
    if (isOfNoun.test(after)) return [];
    // A link with more words than the name and the number gives another page's title.
    if (/\[[^\]]*$/.test(before) && /^[^[\]]+\]/.test(after)) return [];
    // A line with two versions of one thing is about the difference.
    if (namesAnother(file, cited) || countsSomethingElse(workspace, contradiction)) return [];
    if (isOfServer(workspace, contradiction)) return [];
    // "For Java 17, …" opens a case.
    if (/^\W*(?:for|on|with|under) \S+ $/i.test(before) && /^\+?[,:]/.test(after)) return [];
    return EXAMPLE_WORDS.test(before) || OF_ANOTHER_TIME.test(`${before.slice(-80)} ${after.slice(0, 40)}`)
      ? []
      : contradiction;
  });
}
