import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import released from '../../fixtures/released/interface.json';
import { rulesCalled } from '../../rules';
import { PROJECT, sandbox } from '../support/sandbox';
import { flagsIn, keysOf, releasedTree, stored } from './support';

const missingFrom = (offered, wanted) => wanted.filter((item) => !offered.includes(item));

test.each(Object.entries(released.commands))('%s takes its released flags', (command, flags) => {
  expect(missingFrom(flagsIn(sandbox().run([command, '--help']).stdout), flags)).toEqual([]);
});

test.each(released.calls.map((call) => [call.args.join(' '), call]))(
  '`%s` keeps its exit code and JSON keys',
  (_, { args, exit, keys }) => {
    const { status, stdout, stderr } = releasedTree({ '../probes/money.md': stored('probe.md') }).run(args);
    expect(status, stderr).toBe(exit);
    if (keys) expect(missingFrom(keysOf(JSON.parse(stdout)), keys)).toEqual([]);
  },
);

test('--explain knows every released rule name and alias', () => {
  expect([...released.rules, ...released.aliases].filter((name) => rulesCalled(name).length === 0)).toEqual([]);
});

test('the config, --only and a comment take every released rule name', () => {
  const families = released.rules.map((name) => name.replace(/\/.*/, '/*'));
  const levels = Object.fromEntries([...released.rules, ...families].map((name) => [name, 'on']));
  const suppressible = released.rules.filter((name) => !/^(?:budget|suppression)\//.test(name));
  const box = sandbox({
    'ctxtare.config.json': JSON.stringify({ rules: levels, overrides: [{ files: ['docs'], rules: levels }] }),
    'CLAUDE.md': `${suppressible.map((name) => `<!-- ctxtare-disable-file ${name} -- meant -->\n`).join('')}\nUse pence.\n`,
  });
  expect(box.json().findings.filter(({ rule }) => rule === 'suppression/invalid')).toEqual([]);
  expect(box.run(['--fix', ...released.rules.flatMap((name) => ['--only', name])]).status).toBe(0);
});

test('the library has its released values and types', () => {
  expect(missingFrom(Object.keys(require(join(PROJECT, 'dist/index.cjs'))), released.exports.values)).toEqual([]);
  const entry = join(PROJECT, 'src/index.ts');
  const program = ts.createProgram([entry], { module: ts.ModuleKind.Preserve, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  expect(
    missingFrom(
      exported.map(({ name }) => name),
      released.exports.types,
    ),
  ).toEqual([]);
});
