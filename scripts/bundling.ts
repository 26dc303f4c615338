import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { transform } from 'esbuild';
import type { Options } from 'tsup';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];
type TsupPlugin = NonNullable<Options['plugins']>[number];

const SOURCE_FOLDERS = ['src', 'rules'].map((folder) => resolve(folder));
const LATE_MARK = '__requireChunk';

function isOwnSource(path: string): boolean {
  return SOURCE_FOLDERS.some((folder) => path.startsWith(folder));
}

/**
 * Gives what the source loads with `require` on first need a chunk of its own, so that no run parses what it does not use.
 * esbuild splits only at `import()`, so the call is dressed as one here, and `toCommonJs` undoes that.
 */
export const splitAtRequire: EsbuildPlugin = {
  name: 'split-at-require',
  setup(build) {
    build.onResolve({ filter: /^[^.]/, namespace: 'late' }, ({ path, resolveDir }) => ({
      path,
      namespace: 'library',
      pluginData: resolveDir,
    }));
    build.onResolve({ filter: /./, namespace: 'file' }, ({ path, kind, importer, resolveDir }) => {
      const isLate = kind === 'require-call' && isOwnSource(importer) && !path.startsWith('node:');
      return isLate ? { path, namespace: 'late', pluginData: resolveDir } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'late' }, ({ path, pluginData: resolveDir }) => ({
      contents: `module.exports = ${LATE_MARK}(import(${JSON.stringify(path)}))${path.startsWith('.') ? '' : '.default'};`,
      resolveDir,
    }));
    build.onLoad({ filter: /./, namespace: 'library' }, ({ path, pluginData: resolveDir }) => ({
      contents: `export default require(${JSON.stringify(path)});`,
      resolveDir,
    }));
  },
};

/** The project's modules that some other one loads late, without `.ts` or `/index.ts`. */
function lateModules(): Set<string> {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  return new Set(
    files
      .filter((file) => file.endsWith('.ts'))
      .flatMap((file) =>
        [...readFileSync(file, 'utf8').matchAll(/(?:await import|require)\('(\.[^']*)'\)/g)].map(([, path = '']) =>
          join(dirname(file), path),
        ),
      ),
  );
}

/**
 * esbuild makes a chunk for each set of entry points that shares some code, which cuts an audit into over forty files.
 * When every entry point imports the audit first, all that it needs is shared by all, and stays in one.
 */
export function keepInOneChunk(core: string, entryPoints: RegExp): EsbuildPlugin {
  return {
    name: 'one-core-chunk',
    setup(build) {
      const late = lateModules();
      build.onLoad({ filter: /\.ts$/, namespace: 'file' }, ({ path }) => {
        const isEntryPoint = entryPoints.test(path) || late.has(path.replace(/(?:[\\/]index)?\.ts$/, ''));
        if (!isEntryPoint || path === resolve(core)) return undefined;
        const coreImport = `import ${JSON.stringify(resolve(core))};`;
        return {
          contents: readFileSync(path, 'utf8').replace(/^(?:#!.*\n)?/, (start) => start + coreImport),
          loader: 'ts',
        };
      });
    },
  };
}

/** What a library loads at once for features that ctxtare never reaches: commander's subprograms, markdown-it's inline pass. */
const UNREACHED = [
  { importer: /[\\/]commander[\\/]/, path: /^node:child_process$/ },
  { importer: /[\\/]markdown-it[\\/]/, path: /^(?:entities|mdurl|uc\.micro)$/ },
];

export const leaveOutUnreached: EsbuildPlugin = {
  name: 'unreached',
  setup(build) {
    for (const unreached of UNREACHED) {
      build.onResolve({ filter: unreached.path }, ({ path, importer }) =>
        unreached.importer.test(importer) ? { path, namespace: 'unreached' } : undefined,
      );
    }
    build.onLoad({ filter: /./, namespace: 'unreached' }, () => ({ contents: 'module.exports = {};' }));
  },
};

/**
 * esbuild splits only ES modules, and CommonJS starts about 20 ms sooner, so each chunk is converted afterwards.
 * Pure ASCII lets V8 hold the source in half the memory and scan it faster; esbuild leaves regular expressions unescaped.
 */
export const toCommonJs: TsupPlugin = {
  name: 'to-commonjs',
  async renderChunk(source) {
    const supported = { 'dynamic-import': false };
    const { code } = await transform(
      source.replace(new RegExp(`${LATE_MARK}\\(import(\\([^)]+\\))\\)`, 'g'), 'require$1'),
      { format: 'cjs', platform: 'node', target: 'node20', minifyWhitespace: true, supported },
    );
    return {
      code: code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    };
  },
};
