import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startOf } from '../../src/audit/run/measure';
import { auditOf } from '../support/audit';
import { PROJECT, sandbox } from '../support/sandbox';

const FOLDER = join(PROJECT, 'fixtures/subagents');
const NAMES = readdirSync(FOLDER).flatMap((id) => readdirSync(join(FOLDER, id)).map((name) => `${id}/${name}`));

test.each(NAMES)('a subagent starts with what was recorded in %s', (name) => {
  const { harness: id, files, subagent, loaded } = JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));
  const box = sandbox();
  const slug = box.base.replace(/[^a-zA-Z0-9]/g, '-');
  for (const [path, text] of Object.entries(files))
    box.write({
      [path
        .replace('{ROOT_SLUG}', slug)
        .replace(/^repo\//, '')
        .replace(/^home\//, '~/')]: text,
    });
  const { workspace, cwd, settings, agents } = auditOf(box, { harnesses: [id] });
  const [{ harness, context }] = agents;
  const prompt = context.entries.find((entry) => entry.kind === 'agent' && entry.name === subagent);
  const text = harness.subagentStart(startOf(workspace, cwd, settings), context, prompt).map((entry) => entry.text);
  expect([...new Set(text.join().match(/ZQ\d{4}/g))].sort()).toEqual(loaded);
});
