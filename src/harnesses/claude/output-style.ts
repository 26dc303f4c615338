import { trimRanges } from '../../text/ranges';
import { basename, join } from '../../workspace/paths';
import { keyRange } from '../config-files';
import { faultIn } from '../faults';
import type { Ledger } from '../ledger';
import { frontMatterOf, scalarText } from './front-matter';
import { declaredPaths, originOf, type Plugin } from './plugins/plugin';
import type { Settings } from './settings';
import { markdownFiles, ownFolders } from './skill-discovery';

// The recorded size of the reminder that a style is active.
const REMINDER_CHARACTERS = 85;

/** Only the selected style is sent, whole and with its comments. */
export function loadOutputStyle(ledger: Ledger, settings: Settings, plugins: Plugin[]): void {
  const { user, project } = ownFolders(ledger, settings, 'output-styles');
  const stylesIn = (roots: string[], plugin?: Plugin) =>
    roots
      .flatMap((root) => markdownFiles(ledger, root))
      .flatMap((path) => {
        const file = ledger.workspace.read(path);
        if (!file) return [];
        const own = scalarText(frontMatterOf(file).data.name) ?? basename(path, '.md');
        return { path, file, name: plugin ? `${plugin.name}:${own}` : own, plugin };
      });
  const styles = [
    ...stylesIn([...project, ...user]),
    ...plugins.flatMap((plugin) =>
      stylesIn([...new Set([join(plugin.folder, 'output-styles'), ...declaredPaths(plugin, 'outputStyles')])], plugin),
    ),
  ];
  const wanted = settings.text('outputStyle');
  const forced = styles.find(({ file, plugin }) => plugin && frontMatterOf(file).data['force-for-plugin'] === true);
  const selected = forced ?? styles.find(({ name }) => name === wanted);
  for (const style of styles) {
    const { path, file, name, plugin } = style;
    const body = trimRanges(file.text, [frontMatterOf(file).body]);
    const common = { kind: 'output-style', name, ...originOf(plugin) } as const;
    if (style === selected) {
      ledger.frame(REMINDER_CHARACTERS);
      ledger.addFile(
        path,
        file,
        {
          ...common,
          class: 'resident',
          reason: 'the selected output style',
          wrap: [`# Output Style: ${name}\n`, '\n\n'],
        },
        body,
      );
    } else {
      const remedy = `Set "outputStyle": "${name}".`;
      ledger.addFile(
        path,
        file,
        { ...common, class: 'onDemand', reason: 'sent when it is the selected output style', remedy },
        body,
      );
    }
  }

  const meant = selected ? undefined : styles.find(({ path }) => basename(path, '.md') === wanted);
  const layer = settings.layers.findLast(({ data }) => data.outputStyle === wanted);
  if (!meant || !layer) return;
  ledger.fault(
    faultIn(layer.file, keyRange(layer.file, 'outputStyle'), {
      kind: 'rejected',
      cause: `the output style ${meant.file.path} is selected by its \`name\`, ${meant.name}, not by its file name`,
      remedy: `Set "outputStyle": "${meant.name}".`,
      affected: meant.file.text,
      recording: 'output-style-by-file-name',
    }),
  );
}
