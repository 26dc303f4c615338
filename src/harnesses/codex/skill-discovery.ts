import { parseYaml } from '../../markdown/yaml';
import { listAt, stringAt, valueAt } from '../../text/collections';
import { basename, childOf, dirname, foldersUp, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { parseJson } from '../../workspace/structured';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import type { Ledger } from '../ledger';
import { addTooDeepSkill, checkFlatSkills, checkNameCase } from '../misplaced';
import { isExample, walkFiles } from '../walk';
import type { CodexConfig } from './config';
import { readSkillFile } from './skill-file';

export interface Skill {
  path: string;
  file: SourceFile;
  root: string;
  isUsers: boolean;
  name: string;
  description: string;
  descriptionFaults: Fault[];
}

const DEEPEST_SKILL = 6;
const PLUGIN_MANIFESTS = ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json'];

interface Root {
  /** Empty for the agent's own, when the user's files are left out. */
  root: string;
  isUsers: boolean;
  isBuiltIn?: true;
}

/** In the order of the agent's table of roots. */
export function skillRoots({ workspace }: Ledger, { home, chain }: CodexConfig): Root[] {
  const own = (name: string) => chain.map((folder) => ({ root: join(folder, name), isUsers: false }));
  const users = [home && join(home, 'skills'), workspace.inHome('.agents/skills')].flatMap((root) =>
    root ? { root, isUsers: true } : [],
  );
  const builtIn: Root = { root: home ? join(home, 'skills/.system') : '', isUsers: false, isBuiltIn: true };
  return [...own('.codex/skills').reverse(), ...users, builtIn, ...own('.agents/skills')];
}

/** A skill below a plugin's manifest carries the plugin's name. */
function namespaceOf({ workspace }: Ledger, file: SourceFile): string {
  const manifest = foldersUp(dirname(file.real))
    .flatMap((folder) => PLUGIN_MANIFESTS.map((name) => childOf(folder, name)))
    .find((path) => workspace.isFile(path));
  const parsed = manifest ? parseJson(workspace.read(manifest)?.text ?? '') : undefined;
  const name = parsed?.ok ? stringAt(parsed.data, 'name') : undefined;
  return name ? `${name}:` : '';
}

/** Only the user's config can switch a skill off, by its name or by its file. */
export function isSwitchedOff({ workspace }: Ledger, config: CodexConfig, name: string, file?: SourceFile): boolean {
  const rule = listAt(config.user?.data, 'skills', 'config').findLast((item) => {
    const path = stringAt(item, 'path');
    const named = path && workspace.resolve(config.home ?? '/', path);
    if (!named) return stringAt(item, 'name') === name;
    return file ? workspace.realPath(named) === file.real : named.endsWith(`/.system/${name}/SKILL.md`);
  });
  return valueAt(rule, 'enabled') === false;
}

/** Why a skill is left out of the listing, and what would put it there. */
function whyHidden(ledger: Ledger, config: CodexConfig, skill: Skill): { reason: string; remedy: string } | undefined {
  if (config.value('skills', 'include_instructions') === false) {
    return { reason: 'not listed: skills.include_instructions is false', remedy: 'Remove that setting.' };
  }
  if (isSwitchedOff(ledger, config, skill.name, skill.file))
    return { reason: 'not listed: [[skills.config]] switches it off', remedy: 'Remove that entry.' };
  const policy = ledger.workspace.read(join(dirname(skill.path), 'agents/openai.yaml'));
  if (!policy?.text.includes('allow_implicit_invocation')) return undefined;
  if (valueAt(parseYaml(policy.text).data, 'policy', 'allow_implicit_invocation') !== false) return undefined;
  return {
    reason: 'not listed: only the user can start it',
    remedy: 'Remove allow_implicit_invocation from agents/openai.yaml.',
  };
}

function skillPaths(ledger: Ledger, root: string): string[] {
  const { workspace } = ledger;
  ledger.checkLink(root, 'skills-symlinks', 'folder');
  checkFlatSkills(ledger, root, 'skills-depth');
  for (const { name } of workspace.list(root).filter((child) => !child.name.startsWith('.'))) {
    ledger.checkLink(childOf(root, name), 'skills-symlinks', 'folder');
    checkNameCase(ledger, childOf(root, name), 'SKILL.md', 'skill', 'skills-frontmatter');
  }
  return walkFiles(workspace, root, { depth: DEEPEST_SKILL + 2, enters: (name) => !name.startsWith('.') }).filter(
    (path) => basename(path) === 'SKILL.md',
  );
}

function reject(ledger: Ledger, root: string, path: string, file: SourceFile, fault: Fault): void {
  ledger.addFile(path, file, { kind: 'skill', class: 'dropped', reason: fault.cause, remedy: fault.remedy });
  // A template or an example inside another skill is not meant to load.
  const isMaterial = foldersUp(dirname(dirname(path)), root).some(
    (folder) => isInside(root, folder) && ledger.workspace.exists(childOf(folder, 'SKILL.md')),
  );
  if (!isMaterial && !isExample(relative(root, path))) ledger.fault(fault);
}

/** Reads the skills of every root, each real file once, and gives those that are offered to the model. */
export function findSkills(ledger: Ledger, config: CodexConfig): Skill[] {
  const { workspace } = ledger;
  const seen = new Set<SourceFile>();
  const skills: Skill[] = [];
  const found = skillRoots(ledger, config)
    .filter(({ isBuiltIn }) => !isBuiltIn)
    .flatMap((place) => skillPaths(ledger, place.root).map((path) => ({ ...place, path })));
  // A linked SKILL.md is no loss when its target is found in its own right.
  for (const { root, isUsers, path } of found.toSorted(
    (a, b) => +workspace.isLink(a.path) - +workspace.isLink(b.path),
  )) {
    const file = ledger.open(path, 'skills-symlinks');
    if (!file || seen.has(file)) continue;
    seen.add(file);
    const read = readSkillFile(file, basename(dirname(file.real)));
    if (relative(root, path).split('/').length > DEEPEST_SKILL + 1) addTooDeepSkill(ledger, root, path, 'skills-depth');
    else if (workspace.isLink(path)) {
      const cause = 'a SKILL.md that is itself a link is skipped';
      const remedy = `Link the folder ${workspace.display(dirname(path))} instead.`;
      const fault = faultIn(file, file.lineAround(0), {
        kind: 'rejected',
        cause,
        remedy,
        recording: 'skills-symlinks',
      });
      reject(ledger, root, path, file, { ...fault, path: workspace.display(path) });
    } else if (read.rejection) reject(ledger, root, path, file, read.rejection);
    else {
      const skill = { ...read, name: namespaceOf(ledger, file) + read.name, path, file, root, isUsers };
      const hidden = whyHidden(ledger, config, skill);
      if (hidden) ledger.addFile(path, file, { kind: 'skill', class: 'onDemand', name: skill.name, ...hidden });
      else skills.push(skill);
    }
  }
  return skills;
}
