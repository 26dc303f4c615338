import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { changedDemo, DEMO, HOSTILE, manySkills } from '../reporters/support';
import { PROJECT, sandbox } from '../support/sandbox';

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
});
afterAll(() => browser?.close());

/** Opens the report of a sandbox. `events` gathers whatever the page asks for, shows or is refused. */
async function open(box, args = [], options = {}) {
  const path = join(box.base, 'report.html');
  box.run([...args, '--format', 'html', '--output', path]);
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, offline: true, ...options });
  onTestFinished(() => page.close());
  const { href } = pathToFileURL(path);
  const events = [];
  page.on('request', (request) => request.url() !== href && events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  page.on('dialog', (dialog) => events.push(dialog.message()) && dialog.dismiss());
  await page.goto(href);
  return { page, events };
}

function unfold(page) {
  return page.$$eval('details', (all) => {
    for (const details of all) details.open = true;
  });
}

const CUT = { 'AGENTS.md': DEMO['AGENTS.md'], '.codex/config.toml': 'project_doc_max_bytes = 300' };
const REPORTS = [
  ['a repository', () => sandbox(DEMO), ['--harness', 'all']],
  ['a comparison', changedDemo, ['--compare', 'HEAD', '--max-growth', '1']],
  ['a cut file', () => sandbox(CUT), []],
  ['single files', () => sandbox(DEMO), ['CLAUDE.md', '.claude/skills/add-tea']],
  ['a library', () => sandbox(manySkills(2)), ['--registry']],
  ['folders', () => sandbox({ ...DEMO, [`${'long-'.repeat(20)}/AGENTS.md`]: 'x'.repeat(500) }), ['--cwd', 'all']],
  ['hostile names and texts', () => sandbox(HOSTILE), []],
];

describe.each(REPORTS)('%s', (_, make, args) => {
  test('makes no request, fits a phone, and passes axe in light and dark', async () => {
    const { page, events } = await open(make(), args, { viewport: { width: 360, height: 740 } });
    await unfold(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(events).toEqual([]);
    await page.evaluate(axe.source);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
      expect(violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`)).toEqual([]);
    }
  });
});

test('shows hostile names and texts as text, also without the policy', async () => {
  const { page, events } = await open(sandbox(HOSTILE), [], { bypassCSP: true });
  await unfold(page);
  expect(await page.innerText('#files')).toContain('<script>alert(1)</script><img src=x onerror=alert(1)>');
  expect(await page.locator('script, img, [onerror], [href*="example.invalid"]').count()).toBe(0);
  expect(events).toEqual([]);
});

test('the policy stops a script that got in', async () => {
  const { page } = await open(sandbox(DEMO));
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(/Content Security Policy/);
});

test('Tab visits every control in reading order, with a visible focus', async () => {
  const { page } = await open(sandbox(DEMO));
  await unfold(page);
  const controls = await page.$$('a:not([tabindex="-1"]), summary, [tabindex="0"]');
  expect(controls.length).toBeGreaterThan(20);
  for (const control of controls) {
    await page.keyboard.press('Tab');
    expect(await control.evaluate((own) => own === document.activeElement && getComputedStyle(own).outlineStyle)).toBe(
      'solid',
    );
  }
});

test('a tile, and its row by keyboard, open the file at that section', async () => {
  const { page } = await open(sandbox(DEMO));
  await page.click('.treemap a[title^="Warehouse"]');
  expect(await page.innerText(':target')).toBe('## Warehouse');
  await page.press('#map summary', 'Enter');
  await page.press('#map table a:text("Commands")', 'Enter');
  await page.waitForSelector(':target:text("## Commands")', { state: 'visible' });
});

test.each([1200, 360])('tiles are to scale at %i px', async (width) => {
  const box = sandbox(DEMO);
  const { totals, entries } = box.json();
  const { page } = await open(box, [], { viewport: { width, height: 900 } });
  const areaOf = async (selector) => {
    const box = await page.locator(selector).boundingBox();
    return box.width * box.height;
  };
  const share = entries.find(({ path }) => path === 'AGENTS.md').tokens / totals.resident;
  const drawn = (await areaOf('.tile:has(> [title^="AGENTS.md"])')) / (await areaOf('.treemap'));
  expect(Math.abs(drawn - share)).toBeLessThan(0.02);
});

test('800 skills make a page of a few screens, from which each can be reached', async () => {
  const { page } = await open(sandbox(manySkills(800, '.claude/skills')));
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(6000);
  await page.click('#files > .fold > summary');
  expect(await page.locator('#f800 > summary').isVisible()).toBe(true);
});

test.runIf(process.env.UPDATE_SCREENSHOT)('takes the screenshot for the docs', async () => {
  const { page } = await open(sandbox(DEMO), [], { viewport: { width: 1100, height: 900 } });
  const { y, height } = await page.locator('#findings .finding').nth(1).boundingBox();
  const clip = { x: 0, y: 0, width: 1100, height: y + height + 6 };
  const image = await page.screenshot({ path: join(PROJECT, 'docs/images/report.png'), fullPage: true, clip });
  expect(image.length).toBeLessThan(200_000);
});
