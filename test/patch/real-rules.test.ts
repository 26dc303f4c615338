import { expect, test } from 'vitest';
import { planPatch } from '../../src/patch';
import { ALL_PROSE, auditTree } from '../support/audit';
import { chosen, namingAll, steps } from './support';

const OPENING = '# Shop\n\nAn online shop.\n\n';

test('a prohibition stays, and the procedure arrives with all its steps', () => {
  const list = steps('shipping', 6)
    .replace(/^- Step (\d)/gm, '$1. Step $1')
    .replace(/^3\..*/m, '3. Never push the tag before the build is green.');
  const { read } = chosen({ 'CLAUDE.md': `${OPENING}## Releasing\n\n${list}` }, { demote: true });
  expect(read('CLAUDE.md')).toBe(`${OPENING}## Releasing\n\n3. Never push the tag before the build is green.\n`);
  expect(read('.claude/skills/releasing/SKILL.md')).toContain(`## Releasing\n\n${list}`);
});

test('the pointer stands below the heading of the whole section, and subsections keep their headings', () => {
  const text = `${OPENING}## Troubleshooting\n\n### Signing\n\n- Never log a body.\n${steps('signing', 4)}\n### Retries\n\n${steps('retrying', 4)}`;
  const { read } = chosen({ 'AGENTS.md': text }, { demote: true });
  expect(read('AGENTS.md')).toBe(
    `${OPENING}## Troubleshooting\n\nTroubleshooting: see \`docs/agents/troubleshooting.md\`.\n\n### Signing\n\n- Never log a body.\n`,
  );
  expect(read('docs/agents/troubleshooting.md')).toBe(text.slice(OPENING.length).replace('- Never log a body.\n', ''));
});

test('a path is corrected in text that moves', () => {
  const text = `${OPENING}## Releasing\n\n${steps('shipping')}- The numbers are in \`config/Versions.toml\`.\n`;
  const files = { 'AGENTS.md': text, 'tools/build.sh': '', 'config/versions.toml': '' };
  expect(chosen(files, { demote: true }).read('docs/agents/releasing.md')).toContain('`config/versions.toml`');
});

test('a file that was cut off shrinks until it fits, although its end then shows a finding', () => {
  const text = `${OPENING}## Releasing\n\n${steps('shipping', 700)}\n## Habits\n\n- Write clean, readable code.\n`;
  const { outcome, notes } = planPatch(auditTree({ 'AGENTS.md': text }, ALL_PROSE), namingAll({ demote: true }));
  expect(outcome.findings.map(({ rule }) => rule)).toEqual(['redundant/generic-advice']);
  expect(notes).toEqual(['more of AGENTS.md will load, which then shows redundant/generic-advice']);
});

test('a dead path moves with the text of a named rule, and is still reported', () => {
  const text = `${OPENING}## Releasing\n\n${steps('shipping')}- The numbers are in \`tools/versions.toml\`.\n`;
  const { outcome } = planPatch(
    auditTree({ 'AGENTS.md': text, 'tools/build.sh': '' }, ALL_PROSE),
    namingAll({ demote: true }),
  );
  expect(outcome.findings).toMatchObject([{ rule: 'stale/path', path: 'docs/agents/releasing.md' }]);
});
