import { describeError, InputError } from '../../errors';
import { findFrontMatter } from '../../markdown/front-matter';
import { parseYaml } from '../../markdown/yaml';
import { groupBy, isRecord, uniqueBy } from '../../text/collections';
import { Lines } from '../../text/lines';
import { compareText, listOf } from '../../text/words';
import { decodeText } from '../../workspace/decode';
import { disk } from '../../workspace/file-system';
import { readInput } from '../../workspace/input';
import { locateFolder } from '../../workspace/open';
import { basename, extname, join } from '../../workspace/paths';

/** A question for the agent, and the phrases that a right answer holds. */
export interface Probe {
  /** As the user would type it. */
  file: string;
  name: string;
  markers: string[];
  /** `FILE` or `FILE#Heading`, from the repository's root: the probe runs only when that is cut. */
  target?: string;
  prompt: string;
}

const PROBE_VERSION = '1';
const KEYS = ['version', 'name', 'markers', 'target', 'description'];

/** Case and the breaks between words make no difference to a match. */
export function comparable(text: string): string {
  return text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ');
}

export function markersIn(text: string, markers: readonly string[]): string[] {
  const haystack = comparable(text);
  return markers.filter((marker) => haystack.includes(comparable(marker)));
}

function parseProbe(file: string, text: string): Probe {
  const invalid = (problem: string) => new InputError(`the probe ${file} ${problem}`);
  const frontMatter = findFrontMatter(text);
  if (!frontMatter) throw invalid('has no front matter with `name` and `markers`');
  const source = text.slice(frontMatter.yaml.start, frontMatter.yaml.end);
  const [error] = parseYaml(source).errors;
  if (error) {
    const line = new Lines(text).lineAt(frontMatter.yaml.start + error.offset);
    throw invalid(`has a YAML error on line ${line}: ${error.message}`);
  }
  // Every value is text: the marker 3.10 must not turn into the number 3.1.
  const data: unknown = (require('yaml') as typeof import('yaml')).parse(source, {
    schema: 'failsafe',
    logLevel: 'silent',
  });
  const fields = isRecord(data) ? data : {};
  const { version = PROBE_VERSION, name = basename(file, extname(file)), markers = [], target } = fields;

  if (version !== PROBE_VERSION) {
    throw invalid(
      `has version ${JSON.stringify(version)}, and this ctxtare reads version ${PROBE_VERSION}; upgrade ctxtare`,
    );
  }
  const unknown = Object.keys(fields).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) throw invalid(`has the unknown key \`${unknown}\`; the keys are ${listOf(KEYS)}`);
  const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
  const phrases = [markers].flat();
  if (phrases.length === 0) throw invalid('has no `markers`: list the phrases that a right answer holds');
  if (!phrases.every(isText)) throw invalid('has a marker that is empty or not text; put each one in quotes');
  if (!isText(name)) throw invalid('has a `name` that is empty or not text');
  if (target !== undefined && !isText(target)) throw invalid('has a `target` that is empty or not text');
  const prompt = text.slice(frontMatter.end).trim();
  if (prompt === '') throw invalid('has no prompt below its front matter');
  return {
    file,
    name,
    markers: uniqueBy(
      phrases.map((phrase) => phrase.trim()),
      comparable,
    ),
    target,
    prompt,
  };
}

export function renderProbe({ name, markers, target, prompt }: Omit<Probe, 'file'>): string {
  const fields = [
    `version: ${PROBE_VERSION}`,
    `name: ${JSON.stringify(name)}`,
    ...(target ? [`target: ${JSON.stringify(target)}`] : []),
    'markers:',
    ...markers.map((marker) => `  - ${JSON.stringify(marker)}`),
  ];
  return `---\n${fields.join('\n')}\n---\n${prompt}\n`;
}

/** The Markdown files in a folder of probes, apart from its README. */
export function probeFilesIn(folder: string): string[] {
  const real = locateFolder(folder);
  try {
    return disk
      .list(real)
      .filter(({ name, type }) => (type === 'file' || type === 'link') && /^(?!readme\.md$)[^.].*\.md$/i.test(name))
      .map(({ name }) => join(folder, name))
      .sort(compareText);
  } catch (error) {
    throw new InputError(`cannot read ${folder}: ${describeError(error)}`);
  }
}

export function readProbes(folder: string): Probe[] {
  const probes = probeFilesIn(folder).map((file) => parseProbe(file, decodeText(readInput(file))));
  if (probes.length === 0) throw new InputError(`${folder} holds no probe (a .md file); --init drafts some`);
  for (const [name, same] of groupBy(probes, (probe) => probe.name)) {
    if (same.length > 1)
      throw new InputError(
        `${listOf(
          same.map(({ file }) => file),
          3,
        )} share the name "${name}"`,
      );
  }
  return probes;
}
