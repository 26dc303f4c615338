import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';
import { changedDemo, DEMO, HOSTILE, KEY_LINE, KINDS, TOKEN } from './support';

describe.each(['sarif', 'github', 'markdown', 'html'])('%s', (format) => {
  const report = (box, args = []) => box.run([...args, '--format', format]);

  test('masks credentials, and holds no terminal escape', () => {
    const { stdout } = report(sandbox(HOSTILE), ['--verbose']);
    expect(stdout).toContain('docs/gone.md');
    for (const hidden of [TOKEN, KEY_LINE, 'settings-only', '\u001b', '\u202e']) expect(stdout).not.toContain(hidden);
  });

  test('labels Cursor as documented', () => {
    const box = sandbox({ '.cursor/rules/style.md': 'Keep it short.\n' });
    expect(report(box).stdout).toContain('documented');
  });

  test('is the same in another folder', () => {
    expect(report(sandbox(DEMO)).stdout).toBe(report(sandbox(DEMO)).stdout);
  });

  test.each([[[]], [['--registry']], [['--cwd', 'all']]])('reports an empty repository with %j', (args) => {
    const { status, stdout } = report(sandbox(), args);
    expect(status).toBe(0);
    expect(stdout).toMatch(/No findings|"results": \[\]/);
  });
});

test.each(KINDS)('every format ends as the text does: %s', (kind, args) => {
  const box = changedDemo();
  for (const format of ['github', 'markdown', 'html']) {
    const { status, stdout, stderr } = box.run([...args, '--format', format]);
    const isClean = kind.startsWith('library');
    expect({ status, stderr }).toEqual({ status: isClean ? 0 : 1, stderr: '' });
    expect(stdout).toMatch(isClean ? /No (?:new )?findings/ : /docs\/returns\.md/);
    expect(stdout).not.toMatch(/undefined|NaN|\[object/);
  }
});
