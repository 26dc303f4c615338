import { describe, expect, test } from 'vitest';
import { drawSlips, idOf } from '../../calibration/slips/generate';
import { isSound, judgeAll } from '../../calibration/slips/judge';
import { harnessOf, SETUPS } from '../../calibration/slips/setups';
import { recordedSlips } from '../../calibration/slips/store';
import KNOWN_MISSES from '../../fixtures/slips/misses.json';
import { HARNESSES } from '../../src/harnesses';
import { auditTree } from '../support/audit';
import { sandbox } from '../support/sandbox';

test.each(SETUPS)('predicts and names the recorded slips of $name', (setup) => {
  const all = recordedSlips(harnessOf(setup));
  const judged = judgeAll(
    all,
    all.filter((slip) => slip.setup === setup.name),
  );
  expect(new Set(judged.map(({ version }) => version))).toEqual(
    new Set([HARNESSES.find(({ id }) => id === harnessOf(setup)).version]),
  );
  const misses = judged.filter(
    (slip) => !slip.isPredicted || (slip.isLoss ? !slip.isNamed : isSound(slip) && slip.isNamed),
  );
  expect([...new Set(misses.map(({ kind, at }) => `${kind} ${at}`))]).toEqual(KNOWN_MISSES[setup.name] ?? []);
});

test('a seed draws the same slips each time, from every agent', () => {
  const draw = (seed) => drawSlips(SETUPS, seed, 10, () => false);
  expect(draw(1).map(idOf)).toEqual(draw(1).map(idOf));
  expect(draw(1).map(idOf)).not.toEqual(draw(2).map(idOf));
  expect(new Set(draw(1).map(({ setup }) => setup.split('/')[0])).size).toBe(5);
});

describe('a finding about a slip', () => {
  const findingsOf = (files) => auditTree(files).findings.filter(({ rule }) => rule.startsWith('load/'));

  test('names the key, the right form and all that is lost', () => {
    const settings = '{\n  "model": "opus",\n  "permissions": { "defaultMode": "AcceptEdits" }\n}\n';
    expect(findingsOf({ '.claude/settings.json': settings })).toMatchObject([
      {
        severity: 'error',
        line: 3,
        message: expect.stringMatching(
          /`permissions.defaultMode` is "AcceptEdits", so all of it is lost: model and permissions/,
        ),
        help: 'Write "acceptEdits".',
      },
    ]);
  });

  test('is information, with the version, for a value that a later release may know', () => {
    expect(findingsOf({ '.codex/config.toml': 'sandbox_mode = "container"\n' })).toMatchObject([
      { severity: 'info', help: expect.stringMatching(/Codex \d+\.\d+\.\d+; a later release may know it/) },
    ]);
  });

  test.each([
    ['.claude/settings.json', '{ "quinceMode": true, "env": { "PORT": 80 }, "hooks": {} }'],
    ['.codex/config.toml', 'quince_mode = true\n[features]\nquince = true\n'],
    ['opencode.json', '{ "quince": 1, "mcp": { "docs": { "enabled": false } } }'],
    ['.gemini/settings.json', '{ "quince": 1, "skills": { "enabled": "true" } }'],
    [
      '.claude/agents/clerk.md',
      '---\nname: clerk\ndescription: Use to count.\ntools: Read, Bash(git *), Quince\n---\n',
    ],
  ])('is absent for what %s may hold', (path, text) => {
    expect(findingsOf({ [path]: text })).toEqual([]);
  });

  test.each([
    ['.claude/settings.json', '{ "cleanupPeriodDays": "20" }\n', '{ "cleanupPeriodDays": 20 }'],
    ['.codex/config.toml', 'approval_policy = "Never" # quiet\n', 'approval_policy = "never" # quiet'],
    ['opencode.json', '{ "permission": { "edit": "Deny" } }\n', '{ "permission": { "edit": "deny" } }'],
    ['.mcp.json', '{ "servers": { "a": { "command": "a" } } }\n', '{ "mcpServers": { "a": { "command": "a" } } }'],
    ['.claude/agents/a.md', '---\nname: a\ndescription: Use to count.\nallowed-tools: Read\n---\n', 'tools: Read'],
  ])('comes with the one right repair of %s', (path, text, mended) => {
    expect(sandbox({ [path]: text }).run(['--fix']).stdout).toContain(`\n+${mended}\n`);
  });
});
