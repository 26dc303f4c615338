/** Packs the extension, with the built server inside it, into editors/vscode/ctxtare-VERSION.vsix. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import project from '../../package.json';
import { writeNotices } from '../../scripts/notices';
import { HARNESSES } from '../../src/harnesses';
import { maskSecrets } from '../../src/text/secrets';
import source from './package.json';

const PROJECT = join(__dirname, '../..');

/** The manifest, with what the project already states: its version, and the agents' names and files. */
function manifest() {
  const { devDependencies, ...own } = structuredClone(source);
  const { version, description, keywords, license } = project;
  const signs = HARNESSES.flatMap(({ places }) => [places.instructions, places.settingsFolder ?? []].flat());
  own.activationEvents.push(...new Set(signs.map((path) => `workspaceContains:${path}`)));
  const { items } = own.contributes.configuration.properties['ctxtare.harnesses'];
  Object.assign(items, { enum: [...HARNESSES.map(({ id }) => id), 'all'] });
  return { ...own, version, description, keywords, license };
}

async function pack(stage: string): Promise<void> {
  await build({
    entryPoints: [join(__dirname, 'src/extension.ts')],
    outfile: join(stage, source.main),
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    plugins: [writeNotices(join(stage, 'THIRD-PARTY-NOTICES.txt'))],
  });
  for (const name of ['dist', 'data']) cpSync(join(PROJECT, name), join(stage, 'server', name), { recursive: true });
  // vsce refuses a package with a credential in it, even the invented one of a rule's example.
  writeFileSync(join(stage, 'server/RULES.md'), maskSecrets(readFileSync(join(PROJECT, 'RULES.md'), 'utf8')));
  cpSync(join(PROJECT, 'LICENSE'), join(stage, 'LICENSE'));
  cpSync(join(__dirname, 'README.md'), join(stage, 'README.md'));
  writeFileSync(join(stage, '.vscodeignore'), 'server/data/stamp\nserver/dist/index.*\n');
  writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest(), null, 2));

  const vsce = join(__dirname, 'node_modules/@vscode/vsce/vsce');
  const output = join(__dirname, `ctxtare-${project.version}.vsix`);
  const flags = ['--no-dependencies', '--allow-missing-repository', '--out', output];
  execFileSync(process.execPath, [vsce, 'package', ...flags], { cwd: stage, stdio: 'inherit' });
}

const stage = mkdtempSync(join(tmpdir(), 'ctxtare-vsix-'));
pack(stage).finally(() => rmSync(stage, { recursive: true }));
