import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { numberedLines, SOUND_SKILL, withFrontMatter } from '../../rules/example-files';
import { auditOf, auditTree, findingsOf } from '../support/audit';
import { sandbox } from '../support/sandbox';

const GUIDE = numberedLines(12, 'Keep each change small and tested.');
const COPILOT = { '.github/copilot-instructions.md': 'Review the tests first.\n' };

const skill = (name, more = '') => withFrontMatter(`name: ${name}\ndescription: Use when asked to ${name}.${more}`);
const found = (files, rule, options) => auditTree(files, options).findings.filter((finding) => finding.rule === rule);

describe('skills that differ between agents', () => {
  const skills = { '.claude/skills/build/SKILL.md': skill('build'), '.claude/skills/ship/SKILL.md': skill('ship') };

  test('one finding covers a folder and every agent that misses it', () => {
    expect(found({ ...skills, 'AGENTS.md': GUIDE, 'GEMINI.md': '@AGENTS.md\n' }, 'agents/unseen-skills')).toMatchObject(
      [
        {
          severity: 'info',
          harnesses: ['codex', 'gemini'],
          message: expect.stringContaining('2 skills in .claude/skills'),
        },
      ],
    );
  });

  test('an agent without signs is not spoken of, even with --harness all', () => {
    expect(findingsOf(skills, 'agents/', { harnesses: ['all'] })).toEqual([]);
  });

  test('a skills folder that git ignores is taken as generated', () => {
    expect(findingsOf({ ...skills, 'AGENTS.md': GUIDE, '.gitignore': '.agents/skills/\n' }, 'agents/')).toEqual([]);
  });

  test('copies of a library that the repository publishes are meant for one agent', () => {
    const files = { 'CLAUDE.md': GUIDE, '.agents/skills/ship/SKILL.md': skill('ship') };
    expect(found(files, 'agents/unseen-skills')).toHaveLength(1);
    expect(found({ ...files, 'skills/ship/SKILL.md': skill('ship') }, 'agents/unseen-skills')).toEqual([]);
  });

  test('an AGENTS.md that serves the agent with the skills shows no second agent', () => {
    const files = { ...COPILOT, 'AGENTS.md': GUIDE, '.github/skills/ship/SKILL.md': skill('ship') };
    expect(found(files, 'agents/unseen-skills')).toEqual([]);
    expect(found({ ...files, '.codex/config.toml': '' }, 'agents/unseen-skills')).toHaveLength(1);
  });

  test('a skill linked into a second folder is listed once and raises nothing', () => {
    const files = {
      '.agents/skills/release/SKILL.md': SOUND_SKILL,
      '.claude/skills/release': { link: '../../.agents/skills/release' },
      '.gemini/skills': { link: '../.agents/skills' },
      'opencode.json': '{}',
      '.cursor/mcp.json': '{}',
      '.github/skills/release': { link: '../../.agents/skills/release' },
    };
    const { agents, findings } = auditTree(files);
    const listings = agents.map(({ context }) => context.entries.filter(({ kind }) => kind === 'skill-listing').length);
    expect(listings).toEqual([1, 1, 1, 1, 1, 1]);
    expect(findings).toEqual([]);
  });

  test("a drop from another agent's folder is one finding that repairs every skill", () => {
    const hinted = (name) => skill(name, '\nargument-hint: [version]');
    const files = {
      ...COPILOT,
      'CLAUDE.md': GUIDE,
      '.claude/skills/a/SKILL.md': hinted('a'),
      '.claude/skills/b/SKILL.md': hinted('b'),
    };
    expect(findingsOf(files, 'load/')).toEqual([]);
    const [finding, ...rest] = found(files, 'agents/dropped-skills');
    expect(rest).toEqual([]);
    expect(finding.proposal.edits.map(({ file, text }) => `${file.path} ${text}`)).toEqual([
      '.claude/skills/a/SKILL.md "[version]"',
      '.claude/skills/b/SKILL.md "[version]"',
    ]);
  });

  test('what load/rejected says is not said again', () => {
    const files = { ...COPILOT, 'AGENTS.md': GUIDE, '.agents/skills/a/SKILL.md': skill('a', ' Note: slow.') };
    expect(findingsOf(files, 'load/')).toEqual(['load/rejected .agents/skills/a/SKILL.md:3']);
    expect(findingsOf(files, 'agents/')).toEqual([]);
  });
});

describe('an agent without instructions', () => {
  test('gets advice in its own syntax', () => {
    expect(found({ 'AGENTS.md': GUIDE, '.gemini/settings.json': '{}' }, 'agents/no-instructions')).toMatchObject([
      { severity: 'info', help: 'Write the line @AGENTS.md in GEMINI.md.' },
    ]);
  });

  test('is found when only a common folder shows the agent', () => {
    const files = { 'CLAUDE.md': GUIDE, '.agents/skills/release/SKILL.md': SOUND_SKILL };
    expect(found(files, 'agents/no-instructions')).toMatchObject([{ severity: 'info', harnesses: ['codex'] }]);
  });

  test("the review bot's files are no sign of Gemini CLI", () => {
    expect(findingsOf({ 'AGENTS.md': GUIDE, '.gemini/styleguide.md': GUIDE }, 'agents/')).toEqual([]);
  });
});

describe('drifted copies', () => {
  test('a copy with additions is information, and two different files are nothing', () => {
    const drifted = (text) => found({ 'AGENTS.md': GUIDE, 'GEMINI.md': text }, 'agents/drifted-copies');
    expect(drifted(`${GUIDE}Sign each tag.\n`)).toMatchObject([{ severity: 'info', path: 'GEMINI.md', line: 13 }]);
    expect(drifted(numberedLines(12, 'Name every constraint.'))).toEqual([]);
  });
});

describe('AGENTS.md sent twice by Copilot CLI', () => {
  const shared = {
    ...COPILOT,
    'AGENTS.md': `${GUIDE}@docs/style.md\n`,
    'docs/style.md': numberedLines(9, 'Use tabs.'),
  };
  const timesSent = (files) =>
    Object.fromEntries(
      auditTree(files, { harnesses: ['claude', 'copilot'] }).agents.map(({ harness, context }) => [
        harness.id,
        context.entries.filter((entry) => entry.class === 'resident' && entry.text.includes(GUIDE.trim())).length,
      ]),
    );

  test('is one finding, and a link mends it for both agents', () => {
    const files = { ...shared, 'CLAUDE.md': '@AGENTS.md\n' };
    expect(found(files, 'load/sent-twice')).toMatchObject([
      {
        path: 'CLAUDE.md',
        harnesses: ['copilot'],
        help: expect.stringContaining('Make CLAUDE.md a link to AGENTS.md'),
      },
    ]);
    expect(timesSent(files)).toEqual({ claude: 1, copilot: 2 });
    expect(timesSent({ ...shared, 'CLAUDE.md': { link: 'AGENTS.md' } })).toEqual({ claude: 1, copilot: 1 });
  });

  test('a CLAUDE.md with text of its own is to be moved aside', () => {
    const [finding] = found({ ...shared, 'CLAUDE.md': '@AGENTS.md\nPlan first.\n' }, 'load/sent-twice');
    expect(finding.help).toContain('Move CLAUDE.md to .claude/CLAUDE.md');
    expect(timesSent({ ...shared, '.claude/CLAUDE.md': '@../AGENTS.md\nPlan first.\n' })).toEqual({
      claude: 1,
      copilot: 1,
    });
  });
});

describe('instructions that one agent lacks', () => {
  const SHARED = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Keep commits small.\n' };
  const BILLING = { ...SHARED, 'packages/billing/AGENTS.md': 'Amounts are whole cents. Never round early.\n' };
  const MONEY = {
    ...SHARED,
    '.cursor/rules/money.mdc': '---\nalwaysApply: true\n---\nNever store a price as a float.\n',
  };
  const unseen = (files, options) => found(files, 'agents/unseen-instructions', options);

  function afterFix(files, args = []) {
    const box = sandbox(files);
    box.spawn('git', ['apply'], { input: box.run(['--fix', '--only', 'agents', ...args]).stdout });
    return box;
  }
  const residentText = ({ context }) =>
    context.entries.flatMap((entry) => (entry.class === 'resident' ? entry.text : [])).join();

  test("a package's guide gets a one-line file beside it, and stays on demand", () => {
    expect(unseen(BILLING)).toMatchObject([
      { path: 'packages/billing/AGENTS.md', severity: 'info', harnesses: ['claude'] },
    ]);
    expect(sandbox(BILLING).run(['--fix']).stdout).toBe('');
    const box = afterFix(BILLING);
    const { findings, agents } = auditOf(box);
    expect(readFileSync(join(box.root, 'packages/billing/CLAUDE.md'), 'utf8')).toBe('@AGENTS.md\n');
    expect([findings, residentText(agents[0]).includes('whole cents')]).toEqual([[], false]);
  });

  test('a start in the package is never told to import its guide from the top', () => {
    const helps = sandbox(BILLING)
      .json(['--cwd', 'all'])
      .findings.filter(({ path }) => path.includes('billing'))
      .map(({ help }) => help);
    expect(helps.length).toBeGreaterThan(0);
    for (const help of helps) expect(help).toContain('Create packages/billing/CLAUDE.md');
  });

  test('an always-on rule moves to the file that all agents read', () => {
    const harnesses = ['claude', 'codex', 'cursor'];
    expect(unseen(MONEY, { harnesses })).toMatchObject([
      { path: '.cursor/rules/money.mdc', harnesses: ['claude', 'codex'] },
    ]);
    const { agents } = auditOf(afterFix(MONEY, ['--harness', harnesses.join()]), { harnesses });
    expect(agents.map((agent) => residentText(agent).split('as a float').length - 1)).toEqual([1, 1, 1]);
  });

  test('nothing when the files are kept apart, or the instructions point to the text', () => {
    expect(unseen({ ...BILLING, 'CLAUDE.md': 'Use tabs.\n' })).toEqual([]);
    expect(unseen({ ...MONEY, 'AGENTS.md': 'Follow the rules in .cursor/rules/ too.\n' })).toEqual([]);
  });
});

test('a skill that the instructions name by its path is not unseen', () => {
  const files = {
    'CLAUDE.md': '@AGENTS.md\n',
    '.codex/config.toml': '',
    '.claude/skills/build/SKILL.md': skill('build'),
  };
  const count = (text) => found({ ...files, 'AGENTS.md': text }, 'agents/unseen-skills').length;
  expect([count('Use tabs.\n'), count('To build, read `.claude/skills/build/SKILL.md`.\n')]).toEqual([1, 0]);
});

test('copies that differ only in markup have not drifted', () => {
  const files = {
    'AGENTS.md': `${GUIDE}\n~~~sh\nmake\n~~~\n**Be brief.**\n`,
    'GEMINI.md': `${GUIDE}\n~~~bash\nmake\n~~~\nBe brief.\n`,
  };
  expect(found(files, 'agents/drifted-copies')).toEqual([]);
});

test('a rule that is kept from some agents is not offered to the others', () => {
  const unseenWith = (more) =>
    findingsOf(
      {
        'CLAUDE.md': 'Use tabs.\n',
        '.github/copilot-instructions.md': 'Use tabs.\n',
        '.github/instructions/review.instructions.md': `---\napplyTo: "**"\n${more}---\nAsk for a test with each change to the ledger, and name the case that it lacks.\n`,
      },
      'agents/unseen-instructions',
    );
  expect([unseenWith('').length, unseenWith('excludeAgent: code-review\n').length]).toEqual([1, 0]);
});
