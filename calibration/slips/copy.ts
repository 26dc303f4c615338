import { HARNESSES } from '../../src/harnesses';
import { MARKETPLACE } from '../../src/harnesses/claude/plugins/plugin';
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

function installingAll(marketplace: unknown): string {
  const name = stringAt(marketplace, 'name') ?? 'unnamed';
  const local = listAt(marketplace, 'plugins').filter((entry) => stringAt(entry, 'source'));
  return JSON.stringify({
    extraKnownMarketplaces: { [name]: { source: { source: 'directory', path: '{ROOT}/repo' } } },
    enabledPlugins: Object.fromEntries(local.map((entry) => [`${stringAt(entry, 'name')}@${name}`, true])),
    skillListingBudgetFraction: 1,
  });
}

/**
 * A case for each agent that a real repository shows signs of, with its marketplace installed. It holds only Markdown and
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
  const marketplace = files[`repo/${MARKETPLACE}`];
  if (marketplace) files['home/.claude/settings.json'] = installingAll(jsonValueOf(marketplace));
  return HARNESSES.filter(({ evidence }) => evidence === 'recorded')
    .filter((harness) => harness.hasSigns(workspace, workspace.root) || (marketplace && harness.id === 'claude'))
    .map(({ id }) => ({ harness: id, cwd: 'repo', git: ['repo'], files }));
}
