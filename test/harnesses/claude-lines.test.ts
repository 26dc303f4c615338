import { expect, test } from 'vitest';
import { auditTree } from '../support/audit';

// Markers in a recording cannot show the words of a line, so these were read from the requests of Claude Code 2.1.358.

const agent = (fields) => ({ '.claude/agents/a.md': `---\nname: a\n${fields}\n---\n` });
const skill = (fields) => ({ '.claude/skills/a/SKILL.md': `---\n${fields}\n---\n` });

test.each([
  [
    'a list survives the repair',
    agent('description: Trims: pots\ntools: [Read, Grep]'),
    '- a: Trims: pots (Tools: Read, Grep)',
  ],
  [
    'memory adds tools',
    agent('description: Trims\ntools: Grep\nmemory: user'),
    '- a: Trims (Tools: Grep, Write, Edit, Read)',
  ],
  [
    'but not with auto memory off',
    {
      ...agent('description: Trims\ntools: Grep\nmemory: user'),
      '.claude/settings.json': '{"autoMemoryEnabled": false}',
    },
    '- a: Trims (Tools: Grep)',
  ],
  ["a name of the agent's own is not shown", skill('name: debug\ndescription: Trims'), '- a: Trims'],
  [
    'invisible characters go, but not from emoji',
    skill('description: Trims\u200bpots \u26a0\ufe0f'),
    '- a: Trims pots \u26a0\ufe0f',
  ],
])('%s', (_, files, line) => {
  const [{ context }] = auditTree(files, { harnesses: ['claude'] }).agents;
  expect(context.entries.filter(({ kind }) => kind.endsWith('-listing')).map(({ text }) => text)).toEqual([
    `${line}\n`,
  ]);
});
