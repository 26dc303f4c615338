import { describe, expect, test } from 'vitest';
import { skillRules } from '../../rules/skill';
import { lacksTriggerClause } from '../../rules/skill/reading/trigger-clause';

import { toFindings } from '../../src/audit/run/findings';
import { auditTree, findingsOf } from '../support/audit';

const WHEN = 'description: Use when asked to ship.';
const skill = (yaml, body = 'Ship it.\n') => `---\n${yaml}\n---\n${body}`;
const brief = ({ rule, severity, line }) => `${rule.slice(6)} ${severity} ${line}`;

function publishedFindings(text, folder = 'ship', more = {}) {
  const path = `${folder}/SKILL.md`;
  const { workspace, agents } = auditTree({ [path]: text, ...more });
  const [{ cwd, harness, tokenizer }] = agents;
  const entries = [
    { path, kind: 'skill', class: 'onDemand', reason: '', text: '', file: workspace.read(`${workspace.root}/${path}`) },
  ];
  const subject = {
    workspace,
    cwd,
    harness,
    context: { entries, faults: [] },
    agents: [],
    isPublished: true,
    count: tokenizer.count,
  };
  return toFindings(
    skillRules.flatMap((rule) =>
      [...rule.check(subject)].map((problem) => ({
        rule,
        subject,
        problem,
        severity: problem.severity ?? rule.severity,
      })),
    ),
  );
}
const published = (...args) => publishedFindings(...args).map(brief);
const inFolder = (files, options) => auditTree(files, options).findings.filter(({ rule }) => rule.startsWith('skill/'));

describe('a published skill', () => {
  test.each([
    ['ship', 'ship'],
    ['发布', '发布'],
    ['caf\u00e9', 'cafe\u0301'],
    ['ｓｈｉｐ', 'ship'],
    ['a'.repeat(64), 'a'.repeat(64)],
  ])('may be called %s in the folder %s', (name, folder) => {
    expect(published(skill(`name: ${name}\n${WHEN}`), folder)).toEqual([]);
  });

  test.each(['Ship', '-ship', 'ship-', 'sh--ip', 'sh_ip', 'Выпуск', 'a'.repeat(65)])('may not be called %s', (name) => {
    expect(published(skill(`name: ${name}\n${WHEN}`), name)).toEqual(['invalid-name error 2']);
  });

  test.each([
    ['# Ship\n', ['front-matter error 1']],
    ['---\nname: ship\n', ['front-matter error 1']],
    [skill('- a\n- b'), ['front-matter error 2']],
    [skill(WHEN), ['invalid-name error 1']],
    [skill('name: ship'), ['description error 1']],
    [skill('name: ship\ndescription: ""'), ['description error 3']],
    [skill('name: ship\ndescription: [a]'), ['description error 3']],
    [skill(`name: ship\ndescription: Use when ${'🚢'.repeat(1015)}`), []],
    [skill(`name: ship\ndescription: Use when ${'🚢'.repeat(1016)}`), ['description error 3']],
    [skill('name: ship\ndescription: Use when issue #12 is named.'), ['description warn 3']],
    [skill('name: ship\ndescripton: Use when asked.'), ['unknown-key error 3']],
    [skill(`name: ship\n${WHEN}\nversion: 1`), ['unknown-key info 4']],
    [skill(`name: ship\n${WHEN}\nargument-hint: "[tag]"`), ['unknown-key info 4']],
    [skill(`name: ship\n${WHEN}\nmetadata: none`), ['invalid-field error 4']],
    [skill(`name: ship\n${WHEN}\nlicense: MIT\nallowed-tools: Read Bash(git:*)\nmetadata:\n  v: "1"`), []],
    [skill(`name: ship\n${WHEN}`, 'Tag the commit and push. '.repeat(1200)), ['long-body info 5']],
    [skill(`name: ship\n${WHEN}`, 'Tag.\n'.repeat(520)), ['long-body info 5']],
  ])('case %#', (text, expected) => {
    expect(published(text)).toEqual(expected);
    expect(published(text.replaceAll('\n', '\r\n'))).toEqual(expected);
  });

  test('a translation may leave its files with the original, and a copy may not', () => {
    const text = skill(`name: ship\n${WHEN}`, 'See [steps](references/steps.md).');
    const original = { 'skills/ship/SKILL.md': text, 'skills/ship/references/steps.md': '' };
    expect(published(text, 'docs/pt-BR/skills/ship', original)).toEqual([]);
    expect(published(text, 'docs/pt-BR/skills/ship')).toEqual(['missing-file warn 5']);
    expect(published(text, 'extras/ship', original)).toEqual(['missing-file warn 5']);
  });

  test('a link may lead into the skill that its sentence names', () => {
    const linking = (sentence) =>
      published(skill(`name: ship\n${WHEN}`, sentence), 'ship', { 'tag/references/steps.md': '' });
    expect(linking('See [steps](references/steps.md) in the tag skill.')).toEqual([]);
    expect(linking('See [steps](references/steps.md) before you tag.')).toEqual(['missing-file warn 5']);
  });

  test("a page of another skill need not have its folder's name", () => {
    const page = (parent) => published(skill(`name: ship-tags\n${WHEN}`), 'ship/tags', { 'ship/SKILL.md': parent });
    expect(page('See [tags](tags/SKILL.md).')).toEqual(['name-mismatch info 2']);
    expect(page('Ship it.')).toEqual(['name-mismatch error 2']);
  });

  test('a byte-order mark is named, and the rest is checked', () => {
    const findings = publishedFindings(`\ufeff${skill(`name: sail\n${WHEN}`)}`);
    expect(findings.map(brief)).toEqual(['front-matter error 1', 'name-mismatch error 2']);
    expect(findings[0].message).toContain('byte-order mark');
  });

  test('an unquoted colon gets the quoted form, and the rest is checked', () => {
    const findings = publishedFindings(skill('description: Use when releasing: tag it\nname: sail'));
    expect(findings.map(brief)).toEqual(['front-matter error 2', 'name-mismatch error 3']);
    expect(findings[0].column).toBe(32);
    expect(findings[0].proposal.edits).toMatchObject([{ text: '"Use when releasing: tag it"' }]);
  });

  test.each([
    ['See [steps](references/gone.md#top).', ['missing-file warn 5']],
    ['See [steps](gone.md) and [again](./gone.md).', ['missing-file warn 5']],
    ['Each has help: `references/script_name.py`.', []],
    ['## Changelog\n\n- 2.0: [steps](references/gone.md) got shorter.', []],
    ['## Related skills\n\n- `tag-maker`: signs tags (`references/gone.md`)', []],
    ['## Other skills\n\n- **tagger** has it in `references/gone.md`', []],
    ['Read `references/gone.md`.', ['missing-file info 5']],
    ['```sh\npython {baseDir}/scripts/gone.py\n```', ['missing-file warn 6']],
    [
      'See [a](references/two%20words.md), [b](https://example.com/a.md), [c](#top), [d](url) and [e](../other/SKILL.md).',
      [],
    ],
    ['Run `scripts/deploy.sh` of the project. Write `[a](gone.md)`.\n\n```md\n[a](gone.md)\n```', []],
  ])('bundled files: %j', (body, expected) => {
    expect(published(skill(`name: ship\n${WHEN}`, body), 'ship', { 'ship/references/two words.md': '' })).toEqual(
      expected,
    );
  });
});

describe("a skill in an agent's folder", () => {
  test.each([
    'argument-hint: [ticket]\ndescription: Fix <ticket> when asked',
    `argument-hint: [file] [line]\n${WHEN}\nallowed-tools:\n  - Read\nmodel: opus\nversion: 2`,
    'description: Fixes things.\nwhen_to_use: On request.',
    'description: Fixes things.\ndisable-model-invocation: true',
  ])('may use what the agent documents: %j', (yaml) => {
    expect(findingsOf({ '.claude/skills/fix/SKILL.md': skill(yaml) }, 'skill/')).toEqual([]);
  });

  test('a breach is information where it loads, and left to load/ where it does not', () => {
    const colon = { '.agents/skills/ship/SKILL.md': skill('name: ship\ndescription: Use when releasing: tag it') };
    expect(inFolder(colon).map(brief)).toEqual(['front-matter info 3']);
    const long = { '.agents/skills/ship/SKILL.md': skill(`name: ${'a'.repeat(65)}\n${WHEN}`) };
    expect(findingsOf(long)).toEqual(['load/rejected .agents/skills/ship/SKILL.md:2']);
  });

  test('subagents, links and copies that never load together are no skills or duplicates', () => {
    const fmt = skill(`name: fmt\n${WHEN}`);
    const files = {
      '.claude/agents/reviewer.md': skill('name: reviewer\ndescription: Reviews.'),
      '.agents/skills/fmt/SKILL.md': fmt,
      '.claude/skills/fmt': { link: '../../.agents/skills/fmt' },
      'demo-a/data/fmt/SKILL.md': fmt,
      'demo-b/data/fmt/SKILL.md': fmt,
    };
    expect(inFolder(files)).toEqual([]);
  });

  test('the outcome of one name in two folders depends on the agent', () => {
    const duplicates = (root) =>
      inFolder({
        [`${root}/skills/a/SKILL.md`]: skill(`name: lint\n${WHEN}`),
        [`${root}/skills/b/SKILL.md`]: skill(`name: lint\n${WHEN}`, 'Other.\n'),
      }).filter(({ rule }) => rule === 'skill/duplicate-name');
    expect(duplicates('.claude')).toEqual([]);
    expect(duplicates('.agents')).toMatchObject([
      { path: '.agents/skills/b/SKILL.md', message: expect.stringContaining('.agents/skills/a/SKILL.md') },
    ]);
  });

  test('siblings about different things do not overlap, and the rule is off by default', () => {
    const about = (thing) =>
      skill(`description: Validates a ${thing} file. Use when a ${thing} was created or changed, to check it.`);
    const overlaps = (second, rules) =>
      findingsOf(
        { '.claude/skills/a/SKILL.md': about('role'), '.claude/skills/b/SKILL.md': about(second) },
        'skill/trigger',
        { rules },
      );
    const on = { 'skill/trigger-overlap': 'info' };
    expect(overlaps('role', on)).toHaveLength(1);
    expect(overlaps('form', on)).toEqual([]);
    expect(overlaps('role')).toEqual([]);
  });
});

describe('the clause that says when', () => {
  test.each([
    ['Publishes a version to the registry.', 'Use when asked to release.'],
    ['发布新版本并生成日志。', '当用户要求发版时使用。'],
    ['新しいバージョンを公開する。', 'リリースを頼まれたときに使う。'],
    ['새 버전을 배포합니다.', '릴리스를 요청할 때 사용하세요.'],
    ['Публикует новую версию пакета.', 'Используй при выпуске версии.'],
    ['Veröffentlicht eine neue Version.', 'Verwenden, wenn ein Release ansteht.'],
    ['Publie une nouvelle version du paquet.', "À utiliser lorsqu'on demande une sortie."],
    ['Publica una versión nueva para el equipo.', 'Úsalo cuando pidan un lanzamiento.'],
    ['Publica uma nova versão do pacote.', 'Use quando pedirem um lançamento.'],
    ['Builds the invoices.', 'Routes refund/credit requests to the right form.'],
    ['PDF text extraction.', 'Triggers: pdf, scan.'],
  ])('is missing from %j and found in %j', (what, when) => {
    expect(lacksTriggerClause(what)).toBe(true);
    expect(lacksTriggerClause(`${what} ${when}`)).toBe(false);
  });

  test.each([
    'Pubblica una nuova versione del pacchetto.',
    'Publiceert een nieuwe versie van het pakket.',
    'Paketin yeni sürümünü yayınlar.',
    'Публікує нову версію пакета.',
    'Menerbitkan versi baru untuk tim.',
    'Julkaisee uuden version.',
    'ينشر إصدارًا جديدًا',
  ])('is not asked of an unknown language: %j', (text) => expect(lacksTriggerClause(text)).toBe(false));
});
