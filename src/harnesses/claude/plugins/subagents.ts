import { stringAt } from '../../../text/collections';
import { basename, dirname, join, relative } from '../../../workspace/paths';
import type { Ledger } from '../../ledger';
import { frontMatterOf, scalarText } from '../front-matter';
import { markdownFiles } from '../skill-discovery';
import { declaredPaths, type Plugin } from '.';

const ESCAPED_BRACKET = /<(?!\/?(?:example|commentary)>|\d)/g;

export function readPluginAgents(ledger: Ledger, plugin: Plugin) {
  const declared = declaredPaths(plugin, 'agents');
  return (declared.length > 0 ? declared : [join(plugin.folder, 'agents')]).flatMap((root) =>
    markdownFiles(ledger, root).flatMap((path) => {
      const file = ledger.workspace.isLink(path) ? undefined : ledger.workspace.read(path);
      if (!file) return [];
      const { data } = frontMatterOf(file);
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
