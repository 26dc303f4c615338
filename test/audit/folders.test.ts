import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measureAgents } from '../../src/audit/run/measure-agents';
import { join } from '../../src/workspace/paths';
import { auditOf } from '../support/audit';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';

const FOLDERS = ['', 'api/', 'web/', 'web/cart/', 'web/till/'];
const OWN_FILES = {
  '.claude/skills/fold/SKILL.md': skill('fold'),
  '.agents/skills/dye/SKILL.md': skill('dye'),
  '.github/skills/sew/SKILL.md': skill('sew'),
  '.cursor/skills/cut/SKILL.md': skill('cut'),
  '.claude/skills/loose.md': skill('loose'),
  '.claude/settings.json': '{"skillOverrides":{"fold":"off"}}',
  '.claude/settings.local.json': '{"model":"claude-sonnet-4-5"}',
  '.codex/config.toml': 'model_context_window = 2000',
  'opencode.json': '{"skills":{"paths":["kit"]}}',
  'kit/mend/SKILL.md': skill('mend'),
};
const placed = fc.tuple(fc.constantFrom(...FOLDERS, '', ''), fc.constantFrom(...Object.keys(OWN_FILES)));

test('a start among many loads what it loads alone, though starts share their skills', () => {
  fc.assert(
    fc.property(fc.array(placed, { minLength: 3, maxLength: 9 }), (files) => {
      const instructions = FOLDERS.map((folder, index) => [`${folder}AGENTS.md`, notes(2, index * 2)]);
      const box = sandbox(
        Object.fromEntries([...instructions, ...files.map(([folder, name]) => [folder + name, OWN_FILES[name]])]),
      );
      const { workspace, settings } = auditOf(box, { harnesses: ['all'], focus: { on: 'folders' } });
      const loaded = (cwd, own) =>
        measureAgents(workspace, cwd, own).agents.map((agent) => [
          agent.total('resident'),
          agent.context.entries.map(({ file, via, ...entry }) => entry),
          agent.context.faults.map(({ path, cause }) => `${path} ${cause}`),
        ]);
      for (const folder of FOLDERS) {
        const cwd = join(workspace.root, folder || '.');
        expect(loaded(cwd, settings)).toEqual(loaded(cwd, { harnesses: ['all'] }));
      }
    }),
    { seed: 19, numRuns: 30 },
  );
});
