import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import draft4Schema from '../../fixtures/sarif/sarif-2.1.0-rtm.5.json';
import { sandbox } from '../support/sandbox';
import { changedDemo, DEMO, HOSTILE, KINDS, ODD_FOLDER } from './support';

// Apart from these two keys, the schema means the same in the later draft that Ajv knows.
const { $schema, id, ...schema } = draft4Schema;
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function runOf(box, args = [], options = {}) {
  const log = JSON.parse(box.run([...args, '--format', 'sarif'], options).stdout);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const placeOf = (result) => result.locations[0].physicalLocation;

test('the schema refuses a wrong level', () => {
  const run = runOf(sandbox(DEMO));
  run.results[0].level = 'warn';
  expect(validate({ version: '2.1.0', runs: [run] })).toBe(false);
});

test.each(KINDS)('is valid, with the findings of the JSON report: %s', (_, args) => {
  const box = changedDemo();
  const current = runOf(box, args).results.filter(({ baselineState }) => baselineState !== 'absent');
  expect(current.map(({ partialFingerprints }) => partialFingerprints['ctxtare/v1'])).toEqual(
    box.json(args).findings.map(({ fingerprint }) => fingerprint),
  );
});

test('gives the place and the rule of a finding, from any folder', () => {
  const { results, tool } = runOf(sandbox(DEMO), ['..'], { cwd: 'docs' });
  const result = results.find(({ ruleId }) => ruleId === 'load/broken-import');
  expect(placeOf(result)).toEqual({
    artifactLocation: { uri: 'CLAUDE.md', uriBaseId: '%SRCROOT%' },
    region: { startLine: 7, endLine: 7, startColumn: 1, endColumn: 17 },
  });
  expect(result.baselineState).toBeUndefined();
  expect(tool.driver.rules[result.ruleIndex]).toMatchObject({
    id: 'load/broken-import',
    defaultConfiguration: { level: 'error' },
    help: { text: expect.stringContaining('Limits:') },
  });
});

test('tells new, known and fixed findings apart', () => {
  const { results } = runOf(changedDemo(), ['--compare', 'HEAD']);
  const texts = (state) => results.filter(({ baselineState }) => baselineState === state).map((r) => r.message.text);
  expect(texts('new')).toContainEqual(expect.stringContaining('docs/returns.md'));
  expect(texts('absent')).toContainEqual(expect.stringContaining('docs/payment.md'));
  expect(texts('unchanged')).toContainEqual(expect.stringContaining('globs'));
});

test('encodes names, escapes links and placeholders, and lists what is unmeasured', () => {
  const { results, invocations } = runOf(sandbox(HOSTILE));
  const { uri } = placeOf(results.find(({ ruleId }) => ruleId === 'load/always-loaded')).artifactLocation;
  expect(uri).toMatch(/^[\w%./()'-]+$/);
  expect(decodeURIComponent(uri)).toBe(`.claude/rules/${ODD_FOLDER}/a.md`);
  const [{ message }] = invocations[0].toolExecutionNotifications;
  expect(message.text).toMatch(/^Unmeasured: mcp:.*\\\[link\\\]\(.*\{\{0\}\}/);
});

test('gives files outside the repository a base of their own, and no absolute path', () => {
  const box = sandbox({ '~/.claude/CLAUDE.md': '@docs/gone.md\n', '../CLAUDE.md': '@docs/lost.md\n' });
  const run = runOf(box);
  expect(run.results.map((result) => placeOf(result).artifactLocation)).toEqual([
    { uri: 'CLAUDE.md', uriBaseId: 'PARENT1' },
    { uri: '.claude/CLAUDE.md', uriBaseId: 'HOME' },
  ]);
  expect(Object.keys(run.originalUriBaseIds)).toEqual(['%SRCROOT%', 'PARENT1', 'HOME']);
  expect(JSON.stringify(run)).not.toContain(box.base);
});

test('does not call a run successful that could not read a file', () => {
  const [invocation] = runOf(sandbox({ 'CLAUDE.md': 'x'.repeat(9 * 2 ** 20) })).invocations;
  expect(invocation).toMatchObject({ executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] });
});
