import { describe, expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';

describe('--cwd all', () => {
  const box = () =>
    sandbox({
      'AGENTS.md': notes(500),
      'api/AGENTS.md': notes(100, 600),
      'web/AGENTS.md': notes(2, 900),
      'lib/index.js': '',
    });

  test('ranks the folders that have instructions, with the cut that happens in one alone', () => {
    const { folders, findings } = box().json(['--cwd', 'all']);
    const cut = findings.find(({ rule }) => rule === 'load/cut');
    expect(folders.map(({ cwd }) => cwd)).toEqual(['api', 'web', '.']);
    expect(cut).toMatchObject({ path: 'api/AGENTS.md', onlyFrom: ['api'] });
    expect(folders.map((folder) => folder.findings.includes(cut.fingerprint))).toEqual([true, false, false]);
  });

  test('gives each folder the total that --cwd gives', () => {
    const repository = box();
    const { folders } = repository.json(['--cwd', 'all']);
    for (const { cwd, resident } of folders) expect(repository.json(['--cwd', cwd]).totals.resident).toBe(resident);
    expect(repository.run(['--cwd', 'all'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/api {2}1 error only from here/),
    });
  });
});

describe('--harness all', () => {
  const files = { 'AGENTS.md': notes(3), 'CLAUDE.md': '@AGENTS.md\n' };

  test('is a table of files against agents', () => {
    const { stdout } = sandbox(files).run(['--harness', 'all']);
    expect(stdout).toMatch(
      /claude +codex +gemini +cursor +copilot +opencode\n {2}AGENTS\.md +\d+ +\d+ +- +\d+ +\d+ +\d+\n/,
    );
    expect(stdout).toMatch(/basis +recorded +recorded +recorded +documented/);
  });

  test('raises findings only for the agents that the repository shows signs of', () => {
    const rulesOf = (tree) =>
      sandbox(tree)
        .json(['--harness', 'all'])
        .findings.map(({ rule, harnesses }) => `${rule} ${harnesses}`);
    expect(rulesOf(files)).toEqual([]);
    expect(rulesOf({ ...files, '.github/copilot-instructions.md': notes(1, 9) })).toEqual(['load/sent-twice copilot']);
  });
});

describe('--registry', () => {
  const described = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nTag it.\n`;
  const library = () =>
    sandbox({
      'skills/ship/SKILL.md': skill('ship'),
      'docs/ja-JP/skills/ship/SKILL.md': described('ship', 'リリースするときに使用します。'),
      'skills/lint/SKILL.md': skill('lint'),
      '.cursor/skills/lint/SKILL.md': skill('lint'),
      'plugins/a/skills/plan/SKILL.md': described('plan', 'Plans a sprint. Use when one starts.'),
      'plugins/b/skills/plan/SKILL.md': described('plan', 'Shows a query plan. Use when SQL is slow.'),
      'skills/colon/SKILL.md': described('colon', 'Use when: asked'),
      'examples/quiet/SKILL.md': `${described('quiet', 'Formats the tables of the billing reports.')}${notes(40)}`,
      'skills/linked/SKILL.md': { link: '../ship/SKILL.md' },
    });

  test('finds skills wherever they lie, and tells translations and copies from clashes', () => {
    const { library: report } = library().json(['--registry']);
    expect(report).toMatchObject({
      skills: 8,
      parsed: 7,
      parseRate: 87.5,
      missingTriggers: ['examples/quiet/SKILL.md'],
    });
    expect(report.duplicates.map(({ name, kind }) => `${name}: ${kind}`)).toEqual([
      'lint: per-agent copy',
      'plan: clash',
      'ship: translation',
    ]);
    expect(report.body.heaviest[0].path).toBe('examples/quiet/SKILL.md');
    const dropping = report.agents.filter(({ dropped }) =>
      dropped.some(({ path }) => path === 'skills/colon/SKILL.md'),
    );
    expect(dropping.map(({ harness }) => harness)).toEqual(['copilot']);
  });

  test('says how many fit, as an audit of the installed skills does', () => {
    const names = Array.from({ length: 90 }, (_, index) => `task-${index + 10}`);
    const tree = (folder) =>
      Object.fromEntries(
        names.map((name) => [`${folder}/${name}/SKILL.md`, described(name, 'Use when it is due. '.repeat(20).trim())]),
      );
    const { fit, listed } = sandbox(tree('library'))
      .json(['--registry'])
      .library.agents.find(({ harness }) => harness === 'claude');
    const dropped = sandbox(tree('.claude/skills'))
      .json()
      .entries.filter((entry) => entry.class === 'dropped');
    expect(dropped.length).toBeGreaterThan(0);
    expect([listed, fit]).toEqual([90, 90 - dropped.length]);
  });

  test('keeps to the folder given, and says so when it holds no skill', () => {
    expect(library().json(['--registry', 'plugins']).library.skills).toBe(2);
    expect(sandbox().run(['--registry'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No skills found/),
    });
  });
});
