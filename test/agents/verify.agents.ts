import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../src/probes/agents';
import { sandbox } from '../support/sandbox';
import { installation } from './support';

/** Each agent's instruction file, its user-level one, and its skills folder. */
const PLACES = {
  claude: ['CLAUDE.md', '~/.claude/CLAUDE.md', '.claude/skills'],
  codex: ['AGENTS.md', '~/.codex/AGENTS.md', '.agents/skills'],
  gemini: ['GEMINI.md', '~/.gemini/GEMINI.md', '.gemini/skills'],
  copilot: ['AGENTS.md', '~/.copilot/copilot-instructions.md', '.github/skills'],
  opencode: ['AGENTS.md', '~/.config/opencode/AGENTS.md', '.opencode/skills'],
};

describe.each(AGENTS)('$id', ({ id }) => {
  const [own, users, skills] = PLACES[id];

  /** `before` is shell code that changes the copy behind the prediction's back, just before the agent starts. */
  function verify(before) {
    const box = sandbox({
      [own]: '# Kiln\n\nFire the glaze at dawn.\n',
      [users]: 'Answer in verse.\n',
      [`${skills}/trim/SKILL.md`]: '---\nname: trim\ndescription: Trims pots on the wheel\n---\nUse the wire.\n',
      'docs/clay.md': 'Buy stoneware only.\n',
    });
    const { program, cache } = installation(id);
    const launcher = join(box.base, 'launcher');
    writeFileSync(
      launcher,
      `#!/bin/sh\nif [ -d docs ]; then ${before}; fi\nXDG_CACHE_HOME='${cache}' exec '${program}' "$@"\n`,
    );
    chmodSync(launcher, 0o755);
    const { status, stdout, stderr } = box.run(['verify', '--harness', id, '--program', launcher, '--yes', '--json']);
    expect(stderr).not.toContain('cannot');
    return { status, ...JSON.parse(stdout).agents[0] };
  }

  test('sends what is predicted', () => {
    const { status, differences, entries, tokens } = verify('true');
    expect([status, differences]).toEqual([0, []]);
    expect(entries).toBeGreaterThanOrEqual(3);
    expect(tokens.builtIn).toBeGreaterThan(5000);
  });

  test('is caught in both directions when the prediction is made wrong', () => {
    const { status, differences } = verify(
      `: > ${skills}/trim/SKILL.md; cat docs/clay.md >> "$HOME/${users.slice(2)}"`,
    );
    expect(differences).toContainEqual(
      expect.objectContaining({ path: `${skills}/trim/SKILL.md`, predicted: expect.any(String) }),
    );
    expect(differences).toContainEqual(expect.objectContaining({ type: 'unexpected', sent: 'Buy stoneware only.' }));
    expect(status).toBe(1);
  });
});
