import { HARNESSES } from '../../src/harnesses';
import { MARKETPLACE } from '../../src/harnesses/claude/plugins/plugin';
import { isExample } from '../../src/harnesses/walk';
import { listAt, stringAt } from '../../src/text/collections';
import { jsonValueOf } from '../../src/text/json';
import { childOf } from '../../src/workspace/paths';
import type { Workspace } from '../../src/workspace/workspace';
import type { Recording } from '../record/recording';

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const PROGRAM_KEY = String.raw`\b(?:command|notify|\w+(?:Helper|Command|Refresh|Export|Wrapper))["']?\s*[:=]\s*`;
const PROGRAM = new RegExp(`(${PROGRAM_KEY})(?:"""[^]*?"""|'''[^]*?'''|${STRING})`, 'g');
const PROGRAM_LIST = new RegExp(String.raw`(${PROGRAM_KEY}\[\s*)(?:${STRING})`, 'g');
/** What would start a program, and has no key that says so. */
const LEFT_OUT = /^\.github\/(?:hooks|extensions)\/|(?:^|\/)package(?:-lock)?\.json$/;

/** The text is edited and not parsed, so that its slips stay as they are. */
function withoutPrograms(text: string): string {
  return text
    .replace(PROGRAM, '$1"true"')
    .replace(PROGRAM_LIST, '$1"true"')
    .replace(/("sandbox"\s*:\s*)(?:true|"\w+")/g, '$1false');
}

/** A setting whose text reaches the request, which shows whether the file was used. */
const WITNESSES: Record<string, string> = {
  '.claude/settings.json': '"language": "ZQ0001"',
  '.claude/settings.local.json': '"attribution": { "pr": "ZQ0002" }',
};

/** The user's files that install every plugin and extension of the repository from where it lies. */
function installingAll(files: Record<string, string>): Record<string, string> {
  const holding = (manifest: string) =>
    Object.keys(files)
      .filter((path) => path.endsWith(`/${manifest}`) && !isExample(path))
      .sort((a, b) => b.length - a.length)
      .map((path) => ({
        folder: `{ROOT}/${path.slice(0, -manifest.length - 1)}`,
        data: jsonValueOf(files[path] ?? ''),
      }));
  const marketplaces = holding(MARKETPLACE).map(({ folder, data }) => ({
    name: stringAt(data, 'name') ?? 'unnamed',
    source: { source: 'directory', path: folder },
    local: listAt(data, 'plugins').filter((entry) => stringAt(entry, 'source')),
  }));
  const enabled = marketplaces.flatMap(({ name, local }) =>
    local.map((entry) => [`${stringAt(entry, 'name')}@${name}`, true]),
  );
  const settings = {
    extraKnownMarketplaces: Object.fromEntries(marketplaces.map(({ name, source }) => [name, { source }])),
    enabledPlugins: Object.fromEntries(enabled),
    skillListingBudgetFraction: 1,
  };
  const links = holding('gemini-extension.json').map(({ folder }, index) => [
    `home/.gemini/extensions/link-${index}/.gemini-extension-install.json`,
    JSON.stringify({ type: 'link', source: folder }),
  ]);
  return {
    ...(marketplaces.length > 0 && { 'home/.claude/settings.json': JSON.stringify(settings) }),
    ...Object.fromEntries(links),
  };
}

/**
 * A case for each agent that a real repository shows signs of, with its plugins installed. It holds only Markdown and
 * configs, in which every command is `true`, so none of the repository's code can run.
 */
export function casesOf(workspace: Workspace): Recording[] {
  const files: Record<string, string> = {};
  for (const path of workspace.tree.files.filter((one) => /\.(?:md|jsonc?|toml)$/.test(one) && !LEFT_OUT.test(one))) {
    const text = workspace.read(childOf(workspace.root, path))?.text;
    if (text === undefined) continue;
    const witnessed = WITNESSES[path] ? text.replace(/\{(?=\s*[^\s}])/, `{ ${WITNESSES[path]},`) : text;
    files[`repo/${path}`] = path.endsWith('.md') ? text : withoutPrograms(witnessed);
  }
  const installations = installingAll(files);
  Object.assign(files, installations);
  const isInstalledFor = (id: string) => Object.keys(installations).some((path) => path.startsWith(`home/.${id}/`));
  return HARNESSES.filter(({ evidence }) => evidence === 'recorded')
    .filter((harness) => harness.hasSigns(workspace, workspace.root) || isInstalledFor(harness.id))
    .map(({ id }) => ({ harness: id, cwd: 'repo', git: ['repo'], files }));
}
