import { describe, expect, test } from 'vitest';
import { withFrontMatter } from '../../rules/example-files';
import { planPatch } from '../../src/patch';
import { makePlan } from '../../src/patch/plan';
import { renderPlan, renderPlanAsMarkdown } from '../../src/reporters/plan';
import { colorsFor } from '../../src/reporters/terminal';
import { auditTree } from '../support/audit';
import { isWindows } from '../support/platform';
import { sandbox } from '../support/sandbox';
import { steps, useObedientRules } from './support';

const UNSCOPED = { '.claude/rules/go.md': withFrontMatter('globs: "**/*.go"', steps('Go')), 'api/main.go': '' };

describe('--fix', () => {
  test('prints only the patch on stdout, and changes no file', () => {
    const box = sandbox(UNSCOPED);
    box.git('add', '--all');
    const { status, stdout, stderr } = box.run(['--fix']);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^diff --git a\/.claude\/rules\/go.md .*\n$/s)]);
    expect(stderr).toMatch(/1 change; Claude Code: about [\d,]+ -> 0 resident tokens/);
    expect(box.git('diff')).toBe('');
  });

  // The advice is run by a POSIX shell.
  test.skipIf(isWindows).each([/`(git -C [^`]+)`/, /`(patch -d [^`]+)`/])(
    'says how to apply it from a subfolder: %s',
    (command) => {
      const box = sandbox(UNSCOPED);
      const { stdout, stderr } = box.run(['--fix'], { cwd: 'api' });
      expect(box.spawn('sh', ['-c', command.exec(stderr)[1]], { cwd: 'api', input: stdout }).status).toBe(0);
      expect(box.run(['--fix'], { cwd: 'api' })).toMatchObject({ status: 0, stdout: '' });
      expect(box.json().totals.resident).toBe(0);
    },
  );

  test('moves a misplaced skill that has a lesser fault, and says so', () => {
    const skill = withFrontMatter('name: publish\ndescription: Publishes a version. Use when asked to release.');
    const { changes, notes } = planPatch(auditTree({ '.claude/skills/ops/release/SKILL.md': skill }));
    expect(changes.map(({ rule }) => rule)).toEqual(['load/misplaced']);
    expect(notes).toEqual(['more of .claude/skills/release/SKILL.md will load, which then shows skill/name-mismatch']);
  });
});

test('plan gives the projection of the audit, in every format', () => {
  const box = sandbox(UNSCOPED);
  const { projection, total, changes } = box.json(['plan']);
  expect([projection, total]).toEqual([box.json(['--demote']).projection, projection.before]);
  for (const format of ['text', 'markdown']) {
    expect(box.run(['plan', '--format', format]).stdout).toContain(changes[0].fingerprint);
  }
  expect(box.run(['plan', '--only', 'nonsense']).status).toBe(2);
});

describe('a plan', () => {
  useObedientRules();
  const text = `# Shop\n\nDROP\n\nMAYBE\n\nDROP this longer line\n\n## Glossary\n\n${steps('a')}\n## Log (done)\n\n${steps('b')}\n## <b>Money</b> | tax\n\n${steps('c', 20)}`;
  const next = { call: 'ctxtare shrink', section: 'CLAUDE.md#Glossary' };
  const planOf = () =>
    makePlan(auditTree({ 'CLAUDE.md': text, ...UNSCOPED }, { tokenizer: 'o200k' }), { demote: true });

  test('groups by action, orders by saving, and ends with advice and the total', () => {
    expect(renderPlan(planOf(), next, colorsFor({}, {}))).toMatchSnapshot();
  });

  test("keeps users' text inert in Markdown", () => {
    expect(renderPlanAsMarkdown(planOf(), next)).toContain('| `<b>Money</b>` `\\x7c` tax |');
  });
});
