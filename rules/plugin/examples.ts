import type { Tree } from '../rule';

/** A project that holds the plugin `oven`, with these files, and a user who has it enabled. */
export function withPlugin(manifest: object, files: Tree = {}): Tree {
  const settings = {
    extraKnownMarketplaces: { bakery: { source: { source: 'directory', path: '.' } } },
    enabledPlugins: { 'oven@bakery': true },
  };
  const marketplace = { name: 'bakery', owner: { name: 'Bakery' }, plugins: [{ name: 'oven', source: './' }] };
  return {
    '.claude-plugin/plugin.json': JSON.stringify({ name: 'oven', ...manifest }),
    ...files,
    '.claude-plugin/marketplace.json': JSON.stringify(marketplace),
    '~/.claude/settings.json': JSON.stringify(settings),
  };
}
