import { stringAt } from '../../text/collections';
import { join } from '../../workspace/paths';
import type { Context, Entry } from '../context';
import type { Start } from '../harness';
import { Ledger } from '../ledger';
import { INSTRUCTION_KINDS, inherited, SKILL_LISTINGS } from '../subagent-start';
import { frontMatterOf } from './front-matter';
import { hasMemory } from './memory';
import { isSwitchedOn, Settings } from './settings';
import { toolNames } from './subagents';

function ownMemory(start: Start, name: string, scope: string | undefined): Entry[] {
  const { workspace, cwd } = start;
  const settings = new Settings(new Ledger(start));
  const folders: Record<string, string | undefined> = {
    user: settings.configFolder && join(settings.configFolder, 'agent-memory'),
    project: join(cwd, '.claude/agent-memory'),
    local: join(cwd, '.claude/agent-memory-local'),
  };
  const folder = scope && Object.hasOwn(folders, scope) && hasMemory(settings) ? folders[scope] : undefined;
  const file = folder ? workspace.read(join(folder, name.replaceAll(':', '-'), 'MEMORY.md')) : undefined;
  return file
    ? [{ path: file.path, file, kind: 'memory', class: 'onDemand', reason: 'its own memory', text: file.text }]
    : [];
}

export function startOf(start: Start, context: Context, subagent: Entry): Entry[] {
  const data = subagent.file ? frontMatterOf(subagent.file).data : {};
  const tools = toolNames(data.tools);
  const hasSkills =
    (tools.length === 0 || tools.includes('Skill')) && !toolNames(data.disallowedTools).includes('Skill');
  const kinds = [...(isSwitchedOn(data.omitClaudeMd) ? [] : INSTRUCTION_KINDS), ...(hasSkills ? SKILL_LISTINGS : [])];
  const preloaded = toolNames(data.skills).flatMap((name) => {
    const names = [name, `${subagent.plugin}:${name}`];
    const skill = context.entries.find(
      (entry) =>
        /^(?:skill|command)$/.test(entry.kind) && entry.class === 'onDemand' && names.includes(entry.name ?? ''),
    );
    return skill ? { ...skill, reason: 'its `skills` names it' } : [];
  });
  return [
    ...inherited(context, subagent, kinds),
    ...preloaded,
    ...ownMemory(start, subagent.name ?? '', stringAt(data, 'memory')),
  ];
}
