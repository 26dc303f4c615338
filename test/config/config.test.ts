import Ajv from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import schema from '../../schema/config.schema.json';
import { parseConfig } from '../../src/config/config';
import { firstProblem } from '../../src/config/validate';
import { HARNESSES } from '../../src/harnesses';
import { TOKENIZER_IDS } from '../../src/tokens';
import { notes } from '../support/files';
import { sandbox } from '../support/sandbox';

const BROKEN = { 'CLAUDE.md': '@docs/gone.md\n', 'api/CLAUDE.md': '@gone.md\n' };
const withConfig = (config, files = BROKEN) => sandbox({ ...files, 'ctxtare.config.json': JSON.stringify(config) });
const severities = (report) => report.findings.map(({ path, severity }) => `${path} ${severity}`);

test('comments, trailing commas and UTF-16 are read', () => {
  const text = '\ufeff{\r\n  // agreed in the team\r\n  "version": 1, "budget": 900,\r\n}';
  expect(parseConfig(Buffer.from(text, 'utf16le'), 'config')).toEqual({ budget: 900 });
});

test('rule levels hold for a rule or a family, and an override for its paths', () => {
  expect(severities(withConfig({ rules: { 'load/*': 'info' } }).json())).toEqual([
    'CLAUDE.md info',
    'api/CLAUDE.md info',
  ]);
  const overrides = [{ files: ['api'], rules: { 'load/broken-import': 'warn' }, reason: 'generated' }];
  expect(severities(withConfig({ rules: { 'load/broken-import': 'off' }, overrides }).json())).toEqual([
    'api/CLAUDE.md warn',
  ]);
});

test('flags outrank it, and excludes add up', () => {
  const box = withConfig(
    { harnesses: ['codex'], budget: 1, exclude: ['api/**'] },
    { ...BROKEN, 'AGENTS.md': notes(1) },
  );
  expect(box.run().status).toBe(3);
  const report = box.json(['--harness', 'claude', '--budget', '9000', '--exclude', 'AGENTS.md']);
  expect([report.harness, severities(report)]).toEqual(['claude', ['CLAUDE.md error']]);
});

test("it declares the generic harness's files, for show too", () => {
  const box = withConfig({ resident: ['prompts/*.md'] }, { 'prompts/base.md': notes(1) });
  expect(box.json().harness).toBe('generic');
  expect(box.run(['show']).stdout).toContain(notes(1));
});

test('failOn and --config are honoured', () => {
  const box = sandbox({ ...BROKEN, 'ci/lenient.json': '{"failOn":"never"}' });
  expect([box.run().status, box.run(['--config', 'ci/lenient.json']).status]).toEqual([1, 0]);
});

test.each([
  ['{"budgte": 1}', 'unknown key "budgte"; did you mean "budget"?'],
  ['{"excludes": []}', 'did you mean "exclude"?'],
  ['{"budget": "5k"}', '"budget" must be a whole number'],
  ['{"harnesses": ["claud"]}', 'did you mean "claude"?'],
  ['{"rules": {"load/cutt": "off"}}', 'unknown rule "load/cutt"; did you mean "load/cut"?'],
  ['{"overrides": [{"files": ["a"]}]}', '"overrides[0]" needs "rules"'],
  ['{"facts": [{"name": "port", "patterns": ["("]}]}', 'has a bad pattern'],
  ['{"facts": [{"name": "port", "patterns": ["(?:a?|b?|c?){40}(?=x)"]}]}', 'backtracks without end'],
  ['{"version": 2, "later": true}', 'upgrade ctxtare'],
  ['{\n"budget": 1\n"window": 2}', 'line 3 is not valid JSON'],
  ['module.exports = {}', 'not valid JSON'],
])('%s is one line and exit 2', (text, message) => {
  const { status, stderr } = sandbox({ 'ctxtare.config.json': text }).run();
  expect({ status, lines: stderr.trimEnd().split('\n') }).toEqual({
    status: 2,
    lines: [expect.stringContaining(message)],
  });
});

test('the schema suggests only harnesses that exist, and names the tokenizers', () => {
  expect([...HARNESSES.map(({ id }) => id), 'all']).toEqual(
    expect.arrayContaining(schema.properties.harnesses.items.examples),
  );
  expect(schema.properties.tokenizer.enum).toEqual(TOKENIZER_IDS);
});

test('the validator agrees with a full JSON Schema validator', () => {
  const isValid = new Ajv({ strict: true }).compile(schema);
  const key = fc.constantFrom(
    ...Object.keys(schema.properties),
    'files',
    'name',
    'values',
    'reason',
    'load/cut',
    'constructor',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, -1, 1.5, true, null, 'off', 'claude', 'warn', 'x'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 2, noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, (config) => (firstProblem(config, schema) === undefined) === isValid(config)),
    { seed: 1, numRuns: 20_000 },
  );
});
