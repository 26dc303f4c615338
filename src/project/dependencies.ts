import { cached, entriesAt } from '../text/collections';
import { basename, childOf } from '../workspace/paths';
import { parseJson } from '../workspace/structured';
import type { Workspace } from '../workspace/workspace';

export interface Dependency {
  manifest: string;
  /** Of the manifest, relative to the repository. */
  path: string;
  /** The package's own name. */
  name: string;
  /** As the manifest writes it; empty when it gives none. */
  version: string;
}

type Declared = [name: string, version?: string];

const MOST_MANIFESTS_OF_A_KIND = 12;
const DEEPEST_MANIFEST = 3;
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:\.|(?:examples?|samples?|fixtures?|__fixtures__|tests?|testdata|vendor|templates?)\/)/;

function matches(text: string, pattern: RegExp): Declared[] {
  return [...text.matchAll(pattern)].map(([, name = '', version]) => [name, version]);
}

function language(name: string, text: string, version: RegExp): Declared {
  return [name, version.exec(text)?.[1]];
}

function fromJson(text: string, ...keys: string[]): Declared[] {
  const parsed = parseJson(text);
  return parsed.ok
    ? keys.flatMap((key) => entriesAt(parsed.data, key)).map(([name, version]) => [name, String(version)])
    : [];
}

/** The lines of those TOML tables whose header fits. Reading them as text spares the time that the parser takes to load. */
export function tomlTables(text: string, header: RegExp): string {
  return text
    .split(/^(?=\[)/m)
    .filter((table) => header.test(table.slice(0, table.indexOf(']') + 1)))
    .join('');
}

const TOML_DEPENDENCY = /^([\w-]{1,80})(?:\.workspace)? ?= ?(?:(?:\{[^\n}]{0,200}?version ?= ?)?"([^"\n]{0,40})")?/gm;
const COORDINATE = /["']([\w.-]{1,100}:[\w.-]{1,100})(?::([\w.-]{1,40}))?["']/g;

const gradle = (text: string): Declared[] => [
  ['gradle'],
  ...(/kotlin/.test(text) ? [['kotlin'] as Declared] : []),
  ...(/\bjava\b/.test(text) ? [language('java', text, /(?:VERSION_|JavaLanguageVersion\.of\()(\d+)/)] : []),
  ...matches(text, COORDINATE),
  ...matches(text, /\bid[ (]["']([\w.-]{1,100})["']\)?(?: version ["']([\w.-]{1,40}))?/g),
];

function withProperties(pom: string): string {
  const properties = new Map(matches(pom, /<([\w.-]{1,80})>([\w.-]{1,40})<\//g) as [string, string][]);
  return pom.replace(/\$\{([\w.-]{1,80})\}/g, (whole, name) => properties.get(name) ?? whole);
}

const READERS: Record<string, (text: string) => Declared[]> = {
  'package.json': (text) => [
    ['node'],
    ['javascript'],
    ...fromJson(text, 'dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies', 'engines'),
  ],
  'composer.json': (text) => [['php'], ...fromJson(text, 'require', 'require-dev')],
  'pyproject.toml': (text) => [
    language('python', text, /^(?:requires-)?python ?= ?"([^"\n]+)"/m),
    ...matches(tomlTables(text, /poetry.*dependencies/), TOML_DEPENDENCY),
    ...[
      ...(tomlTables(text, /^\[project\]/).match(/^dependencies ?= ?\[(?:[^\]"]|"[^"\n]{0,300}"){0,9000}/m) ?? []),
      tomlTables(text, /optional-dependencies|dependency-groups/),
    ].flatMap((list) =>
      matches(list, /["']([A-Za-z][\w.-]{0,80})(?:\[[\w, -]{0,80}\])? ?([<>=~!][^"'\n]{0,80})?["']/g),
    ),
  ],
  'requirements.txt': (text) => [
    ['python'],
    ...matches(text, /^([A-Za-z][\w.-]{0,80})(?:\[[\w, -]{0,80}\])? ?([<>=~!]\S*)?/gm),
  ],
  'Cargo.toml': (text) => [
    language('rust', text, /^rust-version ?= ?"([^"\n]+)"/m),
    ['cargo'],
    ...matches(tomlTables(text, /dependencies\]/), TOML_DEPENDENCY),
  ],
  'go.mod': (text) => [
    language('go', text, /^go (\S+)/m),
    ...matches(text, /^(?:require |\t| {1,8})(\S{1,200}) v(\S{1,80})\r?$/gm),
  ],
  Gemfile: (text) => [
    language('ruby', text, /^ruby ["']([^"'\n]+)/m),
    ...matches(text, /^ {0,8}gem ["']([\w-]{1,80})["'](?:, ["']([^"'\n]{1,40}))?/gm),
  ],
  'pubspec.yaml': (text) => matches(text, /^ {2}([a-z_][a-z\d_]{0,80}):/gm),
  'build.gradle': gradle,
  'build.gradle.kts': gradle,
  'libs.versions.toml': (text) => [
    ...matches(text, COORDINATE),
    ...matches(tomlTables(text, /versions/), TOML_DEPENDENCY),
  ],
  'pom.xml': (text) => [
    ['maven'],
    language('java', text, /<(?:java\.version|maven\.compiler\.(?:release|source))>([\d.]+)/),
    ...matches(withProperties(text), /<artifactId>([\w.-]{1,100})<\/artifactId>(?:\s{0,40}<version>([\w.-]{1,40})<)?/g),
  ],
  '.csproj': (text) => [
    ['csharp'],
    language('dotnet', text, /<TargetFrameworks?>net([\d.]+)/),
    ...(text.includes('Sdk.Web') ? [language('aspdotnetcore', text, /<TargetFrameworks?>net([\d.]+)/)] : []),
    ...matches(text, /<PackageReference Include="([\w.-]{1,100})"(?: Version="([^"\n]{1,40})")?/g),
  ],
};

const OTHER_NAMES = new Map(
  Object.entries({
    golang: 'go',
    tailwind: 'tailwindcss',
    rubyonrails: 'rails',
    tanstackquery: 'tanstackreactquery',
    reacttestinglibrary: 'testinglibraryreact',
    monaco: 'monacoeditor',
    drizzle: 'drizzleorm',
    turborepo: 'turbo',
    sveltekit: 'sveltejskit',
    materialui: 'muimaterial',
    reactrouter: 'reactrouterdom',
    lucide: 'lucidereact',
  }),
);

/** One spelling for "Next.js" and `next`, or "Tailwind CSS" and `tailwindcss`. */
export function keyOf(name: string): string {
  const letters = name.toLowerCase().replace(/[^a-z\d]/g, '');
  const key = letters.length >= 5 && letters.endsWith('js') ? letters.slice(0, -2) : letters;
  return OTHER_NAMES.get(key) ?? key;
}

/** The names that people call a package by: all of it, its scope, its last part, its family. */
function namesOf(name: string): string[] {
  const parts = name.replace(/\/v\d+$/, '').split(/[/:]/);
  const last = parts.at(-1) ?? '';
  if (parts[0] === '@types') return [];
  const family = /^(spring-boot|junit|mockito|ktor|psycopg)|^org\.spring(?:framework\.(boot))/.exec(last);
  return [
    name,
    ...(name.startsWith('@') || name.endsWith('/framework') ? [parts[0] ?? ''] : []),
    ...(/^(?:core|cli|client|server|test|framework|api|ui|utils?|types|config|node|sdk)$/.test(last) ? [] : [last]),
    ...(last.startsWith('Microsoft.') ? [last.slice('Microsoft.'.length)] : []),
    ...(family ? [family[1] ?? 'spring-boot'] : []),
  ].filter((part, index) => index === 0 || part.length > 2);
}

function readDependencies(
  workspace: Workspace,
  most = MOST_MANIFESTS_OF_A_KIND,
  deepest = DEEPEST_MANIFEST,
): Map<string, Dependency[]> {
  const { tree, root } = workspace;
  const declared = new Map<string, Dependency[]>();
  for (const [kind, read] of Object.entries(READERS)) {
    const paths = kind.startsWith('.') ? tree.files.filter((path) => path.endsWith(kind)) : tree.named(kind);
    const own = paths.filter((path) => path.split('/').length <= deepest && !NOT_THE_PRODUCT.test(path));
    for (const path of own.slice(0, most)) {
      for (const [name, version = ''] of read(workspace.read(childOf(root, path))?.text.replace(/^\ufeff/, '') ?? '')) {
        if (version.startsWith('workspace:')) continue;
        for (const key of new Set(namesOf(name).map(keyOf))) {
          cached(declared, key, () => []).push({ manifest: basename(path), path, name, version });
        }
      }
    }
  }
  return declared;
}

/** What the repository's manifests declare, by `keyOf`. The project's own name is not among it. */
export function dependenciesOf(workspace: Workspace): Map<string, Dependency[]> {
  return workspace.memo(readDependencies);
}

const readAllDependencies = (workspace: Workspace) => readDependencies(workspace, 300, 8);

/** Like `dependenciesOf`, from the deep and the many manifests of a monorepo too. */
export function allDependenciesOf(workspace: Workspace): Map<string, Dependency[]> {
  return workspace.memo(readAllDependencies);
}
