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
import { type AnyNode, type ArrowFunctionExpression, parse } from 'acorn';

const SAMPLE = 'fixtures/usual-repository.json';
const STRICT = '"use strict";';

function childrenOf(node: AnyNode): AnyNode[] {
  const values: unknown[] = Object.values(node).flat();
  return values
    .filter((value): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value)
    .sort((a, b) => a.start - b.start);
}

/** Whether it uses what an arrow takes from the function around it, and any other function has for itself. */
function borrows(node: AnyNode): boolean {
  if (node.type === 'ThisExpression' || node.type === 'Super' || node.type === 'MetaProperty') return true;
  if (node.type === 'Identifier') return node.name === 'arguments' || node.name === 'eval';
  return node.type !== 'FunctionExpression' && node.type !== 'FunctionDeclaration' && childrenOf(node).some(borrows);
}

/** A strict script that does the same, with the chosen functions in parentheses. Methods have no such form. */
export function withEagerFunctions(source: string, isChosen: (start: number, end: number) => boolean): string {
  const program = parse(source, { ecmaVersion: 'latest' });
  const topLevel = new Set<AnyNode>(program.body);
  const hoisted: string[] = [];

  function withChildren(node: AnyNode, from = node.start): string {
    let text = '';
    let at = from;
    for (const child of childrenOf(node)) {
      // The key and the value of `{ name }` are one stretch of text.
      if (child.start < at) continue;
      text += source.slice(at, child.start) + rewrite(child);
      at = child.end;
    }
    return text + source.slice(at, node.end);
  }

  function fromArrow({ async, params, body, expression }: ArrowFunctionExpression): string {
    const block = expression ? `{return(${rewrite(body)})}` : rewrite(body);
    return `(${async ? 'async ' : ''}function(${params.map(rewrite).join(',')})${block})`;
  }

  function rewrite(node: AnyNode): string {
    if (!isChosen(node.start, node.end)) return withChildren(node);
    if (node.type === 'ArrowFunctionExpression' && !borrows(node)) return fromArrow(node);
    if (node.type !== 'FunctionDeclaration' || !node.id || !topLevel.has(node)) return withChildren(node);
    const keyword = source.slice(node.start, node.id.start);
    hoisted.push(`var ${node.id.name}=(${keyword}${withChildren(node, node.id.end)});`);
    return ';';
  }

  const rest = withChildren(program, STRICT.length);
  return STRICT + hoisted.join('') + rest;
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
      withEagerFunctions(source, (start, end) => used.has(`${start}-${end}`)),
    );
  }
}
