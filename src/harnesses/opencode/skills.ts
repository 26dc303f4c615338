import { groupBy, uniqueBy, valueAt } from '../../text/collections';
import { join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { commentCutFault, defectFault, textFieldRejection } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import {
  addListed,
  addRejected,
  addUnlisted,
  checkSkillsFolder,
  firstOfEachName,
  isSkillMaterial,
  type Listable,
  locatedSkillEntry,
  type Named,
  skillFilesBelow,
} from '../listings';
import { byName } from '../walk';
import type { OpenCodeConfig } from './config';
import { readHeader } from './front-matter';
import type { Denies } from './permissions';

interface SkillFields {
  name: string;
  description: string;
  faults: Fault[];
}

interface Root {
  path: string;
  entersDotFolders?: boolean;
  isBorrowed?: boolean;
}

export function readSkillFile(file: SourceFile): { rejection: Fault } | ({ rejection?: undefined } & SkillFields) {
  const { data, defect } = readHeader(file);
  if (defect) return { rejection: defectFault(file, defect, 'rejected', 'skill-yaml') };
  const [name, description] = [valueAt(data, 'name'), valueAt(data, 'description')];
  if (typeof description !== 'string')
    return { rejection: textFieldRejection(file, 'description', description, 'skill-frontmatter') };
  if (typeof name !== 'string') return { rejection: textFieldRejection(file, 'name', name, 'skill-frontmatter') };
  const cut =
    file.frontMatter && commentCutFault(file, file.frontMatter.yaml, 'description', description, 'skill-frontmatter');
  return { name, description, faults: cut ? [cut] : [] };
}

/** In the order read. */
function skillRoots({ workspace, cwd }: Ledger, config: OpenCodeConfig): Root[] {
  const names = config.leavesOutClaude('SKILLS') ? ['.agents'] : ['.claude', '.agents'];
  const shared = [...new Set([...(workspace.home ? [workspace.home] : []), ...config.upwards])].flatMap((folder) =>
    names.map((name) => ({
      path: join(folder, name, 'skills'),
      entersDotFolders: true,
      isBorrowed: name === '.claude',
    })),
  );
  const own = config.folders.flatMap((folder) => [join(folder, 'skill'), join(folder, 'skills')]);
  const named = config.pathsAt(config.value('skills', 'paths')).flatMap((path) => workspace.resolve(cwd, path) ?? []);
  return [...shared, ...[...own, ...named].map((path) => ({ path }))];
}

export function loadSkills(ledger: Ledger, config: OpenCodeConfig, denies: Denies): void {
  const { workspace } = ledger;
  const seen = new Set<SourceFile>();
  // The last of a name mostly wins; the agent reads them at once, so it can vary.
  const found = skillRoots(ledger, config)
    .reverse()
    .flatMap((root) => {
      if (!root.isBorrowed) checkSkillsFolder(ledger, root.path, { links: 'symlinks', names: 'skill-nesting' });
      const paths = skillFilesBelow(ledger, root.path, {
        enters: (name) => root.entersDotFolders || !name.startsWith('.'),
      });
      return paths.reverse().flatMap((path): (Named & SkillFields)[] => {
        const file = workspace.read(path);
        if (!file) return [];
        const isRepeat = seen.has(file);
        seen.add(file);
        const item: Listable = {
          kind: 'skill',
          path,
          file,
          isBorrowed: root.isBorrowed || isSkillMaterial(ledger, root.path, path),
        };
        const read = readSkillFile(file);
        if (!read.rejection) return [{ ...item, ...read }];
        if (!isRepeat) addRejected(ledger, item, read.rejection);
        return [];
      });
    });
  const rivals = groupBy(found, ({ name }) => name);
  const entryOf = ({ name, description, path }: Named & SkillFields) =>
    locatedSkillEntry(name, description, workspace.standIn(path));
  const distinct = uniqueBy(found, ({ file }) => file);
  for (const skill of firstOfEachName(ledger, distinct, 'skill-duplicates').sort((a, b) => byName(a.name, b.name))) {
    const { name } = skill;
    if (denies('skill', name)) {
      addUnlisted(ledger, skill, { reason: 'not listed: permission.skill denies it', remedy: 'Allow it there.' });
      continue;
    }
    addListed(
      ledger,
      { ...skill, alternatives: rivals.get(name)?.slice(1).map(entryOf) },
      entryOf(skill),
      `"${name}": "deny" under permission.skill in opencode.json`,
    );
    if (!skill.isBorrowed) ledger.fault(...skill.faults);
  }
  if (config.pathsAt(config.value('skills', 'urls')).length > 0)
    ledger.noteUnmeasured('skills.urls', 'the agent fetches these skills when it starts');
}
