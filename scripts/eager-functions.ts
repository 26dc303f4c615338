/**
 * V8 skims every function when a file loads, and parses it again at its first call. One in parentheses is compiled at once
 * instead, which is quicker if it runs and slower if it does not. So the build audits a sample repository, and puts the
 * functions that ran in parentheses.
 */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { type Function as AnyFunction, type AnyNode, parse } from 'acorn';

const SAMPLE = 'fixtures/usual-repository.json';
const STRICT = '"use strict";';

function childrenOf(node: AnyNode): AnyNode[] {
  const values: unknown[] = Object.values(node).flat();
  return values
    .filter((value): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value)
    .sort((a, b) => a.start - b.start);
}

/** Whether a function's own code, with that of its arrows, has such a node. */
function uses(node: AnyNode, isWanted: (node: AnyNode) => boolean): boolean {
  return childrenOf(node).some(
    (child) =>
      isWanted(child) ||
      (child.type !== 'FunctionExpression' && child.type !== 'FunctionDeclaration' && uses(child, isWanted)),
  );
}

const isSuper = (node: AnyNode) => node.type === 'Super';
/** What an arrow takes from the function around it, and any other function has for itself. */
const isBorrowed = (node: AnyNode) =>
  ['ThisExpression', 'Super', 'MetaProperty'].includes(node.type) ||
  (node.type === 'Identifier' && ['arguments', 'eval'].includes(node.name));

/** A strict script that does the same, with the chosen functions in parentheses. The methods of a class have no such form. */
export function withEagerFunctions(source: string, isChosen: (node: AnyNode) => boolean): string {
  function withChildren(node: AnyNode, rewriteChild = rewrite, from = node.start): string {
    let text = '';
    let at = from;
    for (const child of childrenOf(node)) {
      // The key and the value of `{ name }` are one stretch of text.
      if (child.start < at) continue;
      text += source.slice(at, child.start) + rewriteChild(child);
      at = child.end;
    }
    return text + source.slice(at, node.end);
  }

  /** The statements of a script or a function. Its chosen declarations go first, where they were in force anyway. */
  function statements(node: AnyNode, from: number): string {
    let hoisted = '';
    const hoist = (child: AnyNode) => {
      if (child.type !== 'FunctionDeclaration' || !child.id || !isChosen(child)) return rewrite(child);
      hoisted += `var ${child.id.name}=${inParentheses(child)};`;
      return ';';
    };
    const rest = withChildren(node, hoist, from);
    return hoisted + rest;
  }

  function inParentheses({ async, generator, params, body }: AnyFunction): string {
    const block =
      body.type === 'BlockStatement' ? `{${statements(body, body.start + 1)}` : `{return(${rewrite(body)})}`;
    return `(${async ? 'async ' : ''}function${generator ? '*' : ''}(${params.map(rewrite).join(',')})${block})`;
  }

  function rewrite(node: AnyNode): string {
    if (!isChosen(node)) return withChildren(node);
    if (node.type === 'ArrowFunctionExpression' && !uses(node, isBorrowed)) return inParentheses(node);
    if (node.type === 'Property' && node.method && !node.computed && !uses(node.value, isSuper)) {
      return `${rewrite(node.key)}:${inParentheses(node.value as AnyFunction)}`;
    }
    return withChildren(node);
  }

  return STRICT + statements(parse(source, { ecmaVersion: 'latest' }), STRICT.length);
}

function coverageOfSample(cli: string): Profiler.ScriptCoverage[] {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ctxtare-build-')));
  const [repository, coverage] = [join(scratch, 'repository'), join(scratch, 'coverage')];
  try {
    for (const [name, text] of Object.entries<string>(JSON.parse(readFileSync(SAMPLE, 'utf8')))) {
      mkdirSync(dirname(join(repository, name)), { recursive: true });
      writeFileSync(join(repository, name), text);
    }
    mkdirSync(join(repository, '.git'));
    const env = { HOME: scratch, USERPROFILE: scratch, NODE_V8_COVERAGE: coverage };
    const run = spawnSync(process.execPath, [cli, '--fail-on', 'never'], { cwd: repository, env, encoding: 'utf8' });
    if (run.status !== 0) throw new Error(`the audit of ${SAMPLE} failed: ${run.error?.message ?? run.stderr}`);
    return readdirSync(coverage).flatMap((name) => JSON.parse(readFileSync(join(coverage, name), 'utf8')).result);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Rewrites the chunks beside the command's file. */
export function makeUsedFunctionsEager(cli: string): void {
  const chunks = readdirSync(dirname(cli)).filter((name) => name !== basename(cli));
  for (const { url, functions } of coverageOfSample(resolve(cli))) {
    if (!url.startsWith('file:') || !chunks.includes(basename(url))) continue;
    const used = new Set(
      functions.flatMap(({ ranges: [whole] }) => (whole?.count ? `${whole.startOffset}-${whole.endOffset}` : [])),
    );
    const path = join(dirname(cli), basename(url));
    const source = readFileSync(path, 'utf8');
    if (!source.startsWith(STRICT)) throw new Error(`${path} does not start with ${STRICT}`);
    writeFileSync(
      path,
      withEagerFunctions(source, ({ start, end }) => used.has(`${start}-${end}`)),
    );
  }
}
