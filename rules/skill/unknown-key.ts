import { listOf, shorten } from '../../src/text/words';
import { replaceText } from '../../src/workspace/edits';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';
import { DESCRIPTION, headerExample } from './reading/examples';
import { AGENT_KEYS, meantKey, STANDARD_KEYS } from './reading/keys';
import { type CheckedSkill, isHouseStyle, rangeOf, skillsOf } from './reading/skills';

/** Nothing is lost when an unread key has the value that holds anyway. */
const DEFAULTS: Record<string, string> = { 'user-invocable': 'true', 'disable-model-invocation': 'false' };

function* misspeltKeys(skill: CheckedSkill, isPublished: boolean): Iterable<Problem> {
  const { file } = skill;
  for (const field of skill.fields) {
    const meant = meantKey(field.key, skill);
    if (!meant) continue;
    const start = file.text.indexOf(field.key, field.start);
    const range = { start, end: start + field.key.length };
    yield {
      at: file,
      range,
      message: `\`${field.key}\` is not a known key, so its value is not read`,
      help: `Write \`${meant}\`.`,
      severity: DEFAULTS[meant] === String(skill.values?.[field.key]) ? 'info' : isPublished ? 'error' : undefined,
      proposal: { action: 'repair', type: 'statement', edits: [replaceText(file, range, meant)] },
    };
  }
}

function* extraKeys(subject: Subject, skill: CheckedSkill): Iterable<Problem> {
  const extra = Object.keys(skill.values ?? {}).filter(
    (key) =>
      !STANDARD_KEYS.includes(key) &&
      !isHouseStyle(subject, skill, (values) => Object.hasOwn(values, key)) &&
      !meantKey(key, skill),
  );
  const unknown = extra.filter((key) => !AGENT_KEYS.includes(key));
  const keys = unknown.length > 0 ? unknown : extra;
  if (keys[0] === undefined) return;
  const names = keys.map((key) => `\`${shorten(key, 40)}\``);
  yield {
    at: skill.file,
    range: rangeOf(skill, keys[0]),
    message: `${listOf(names, 5)} ${keys.length === 1 ? 'is' : 'are'} not in the specification, whose validator refuses other keys`,
    help:
      unknown.length > 0
        ? 'Agents skip such keys. Move them under `metadata` if the skill must pass the validator or be uploaded.'
        : 'Claude Code reads such keys. Remove them only if the skill must pass the validator or be uploaded.',
    key: 'extra keys',
    severity: 'info',
    source: SOURCES.skillsValidator,
  };
}

export const unknownKey: Rule = {
  name: 'skill/unknown-key',
  summary: 'A front matter key is misspelt or, in a published skill, is not in the specification',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'Agents skip keys that they do not know, so a misspelt setting has no effect and nothing says so. The reference validator and uploads refuse any extra key.',
  limits:
    'A key of your own tooling may resemble a known one by chance. No recorded agent drops a skill for an extra key, so one that is no misspelling is a note. It is passed over in a plugin, and when another skill of the library has it too.',
  examples: () => [
    headerExample('name: release\ndescripton: Use when asked to release.', 3),
    headerExample(`name: release\n${DESCRIPTION}\nallowed_tools: Read`, 4),
  ],
  *check(subject) {
    for (const skill of skillsOf(subject)) {
      yield* misspeltKeys(skill, subject.isPublished);
      if (subject.isPublished) yield* extraKeys(subject, skill);
    }
  },
};
