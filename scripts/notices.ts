import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/** Ships the token tables, which are built from this package but never imported by the bundle. */
const DATA_PACKAGES = ['node_modules/js-tiktoken'];

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Writes the licence of every package that ends up in the bundle. */
export function writeNotices(output: string): Plugin {
  return {
    name: 'third-party-notices',
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => {
        if (!metafile) return;
        const bundled = Object.keys(metafile.inputs).flatMap(
          (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
        );
        const notices = [...new Set([...bundled, ...DATA_PACKAGES])].map(notice).sort();
        mkdirSync(dirname(output), { recursive: true });
        writeFileSync(output, `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
      });
    },
  };
}
