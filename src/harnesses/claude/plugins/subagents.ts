import { stringAt } from '../../../text/collections';
import { basename, dirname, relative } from '../../../workspace/paths';
import type { SourceFile } from '../../../workspace/source-file';
import type { Fault } from '../../context';
import { defectFault, missingFrontMatter, yamlDefect } from '../../front-matter-faults';
import type { Ledger } from '../../ledger';
import { frontMatterOf, scalarText } from '../front-matter';
import { markdownFiles } from '../skill-discovery';
import { type Plugin, rootsOf } from './plugin';

const ESCAPED_BRACKET = /<(?!\/?(?:example|commentary)>|\d)/g;

/** A plugin's subagent is listed whatever its front matter, and so is a README beside it. */
function stockLineFault(file: SourceFile, { name }: Plugin): Fault {
  const { yaml, error } = frontMatterOf(file);
  const undescribed = {
    range: file.lineAround(0),
    cause: 'it has no `description`',
    remedy: 'Add one that says when to use the subagent.',
  };
  const defect = yaml ? (error ? yamlDefect(file, yaml, error) : undescribed) : missingFrontMatter(file);
  const isNote = !yaml && /^(?:readme|index|agents\.|_)/i.test(basename(file.path));
  return {
    ...defectFault(file, defect, 'description-lost', 'plugins-subagents'),
    cause: `${defect.cause}, so it is listed as a subagent with only "Agent from ${name} plugin"`,
    ...(isNote && { remedy: 'Move it out of agents/, where every Markdown file is taken for a subagent.' }),
    affected: '',
    since: 2,
  };
}

export function readPluginAgents(ledger: Ledger, plugin: Plugin) {
  return rootsOf(plugin, 'agents').flatMap((root) =>
    markdownFiles(ledger, root).flatMap((path) => {
      const file = ledger.workspace.isLink(path) ? undefined : ledger.workspace.read(path);
      if (!file) return [];
      const { data } = frontMatterOf(file);
      if (!plugin.installed && !scalarText(data.description)) ledger.fault(stockLineFault(file, plugin));
      const folders = path === root ? [] : relative(root, dirname(path)).split('/').filter(Boolean);
      const name = [plugin.name, ...folders, stringAt(data, 'name') ?? basename(path, '.md')].join(':');
      return {
        name,
        description:
          scalarText(data.description)?.replace(ESCAPED_BRACKET, '&lt;') ?? `Agent from ${plugin.name} plugin`,
        path,
        file,
        plugin,
      };
    }),
  );
}
