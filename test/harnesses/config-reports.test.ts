import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT, sandbox } from '../support/sandbox';

/** Small trees after problems that users reported. `says` and `never` are about findings, `prints` and `hides` about a command. */
const REPORTS = JSON.parse(readFileSync(join(PROJECT, 'fixtures/configs.json'), 'utf8'));
const patterns = (value) => [value ?? []].flat().map((source) => new RegExp(source, 'm'));

test.each(REPORTS)('$name', ({ files, args = [], says, never, command, prints, hides }) => {
  expect.hasAssertions();
  const box = sandbox(files);
  if (says || never) {
    const findings = box
      .json(args)
      .findings.map(
        ({ severity, rule, path, line, message, help }) => `${severity} ${rule} ${path}:${line} ${message} ${help}`,
      )
      .join('\n');
    for (const pattern of patterns(says)) expect(findings).toMatch(pattern);
    for (const pattern of patterns(never)) expect(findings).not.toMatch(pattern);
  }
  if (!command) return;
  const { stdout, status } = box.run([...command, ...args]);
  expect(status).toBeLessThan(2);
  for (const pattern of patterns(prints)) expect(stdout).toMatch(pattern);
  for (const pattern of patterns(hides)) expect(stdout).not.toMatch(pattern);
});
