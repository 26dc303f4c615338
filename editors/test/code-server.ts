import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Page } from 'playwright-core';
import { writeFiles } from '../../calibration/bench/growth-trees';
import { version } from '../../package.json';
import { FAULT, GUIDE, PROJECT, type Stage } from './stage';

const SETTLE_MS = 3000;
const SETTINGS = {
  'files.autoSave': 'off',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Default Light Modern',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
};

async function command(page: Page, name: string): Promise<void> {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${name}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: name }).first().click();
}

async function goToLine(page: Page, text: string): Promise<void> {
  await page
    .locator('.view-line', { hasText: text })
    .first()
    .click({ position: { x: 2, y: 5 } });
  await page.keyboard.press('End');
}

async function pick(page: Page, title: string, shoot: () => Promise<unknown>): Promise<void> {
  // A list that is asked for while the cursor's own request is under way comes up empty.
  await page.locator('.lightBulbWidget, .glyph-margin-widgets [class*=lightbulb]').first().waitFor();
  await page.waitForTimeout(SETTLE_MS);
  await page.keyboard.press('Control+.');
  const row = page.locator('.action-widget .monaco-list-row', { hasText: title });
  await row.waitFor();
  await shoot();
  while (!(await row.getAttribute('class'))?.includes('focused')) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
}

async function use(page: Page, { screenshots }: Stage): Promise<void> {
  const shoot = (name: string) => page.screenshot({ path: join(screenshots, `${name}.png`) });
  const open = (name: string) => page.locator('.explorer-item', { hasText: name }).click();
  await open('AGENTS.md');
  await page.locator('.codelens-decoration', { hasText: /Claude.Code:.always/ }).waitFor();
  await page.locator('.squiggly-inline-unnecessary').first().waitFor();
  const total = page.locator('.statusbar-item', { hasText: /Claude Code: \d+ tokens/ });
  const before = await total.innerText();

  await goToLine(page, 'Refunds');
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(FAULT.typed);
  const squiggle = page.locator('.squiggly-warning');
  await squiggle.waitFor();
  await total.filter({ hasNotText: before.trim() }).waitFor();
  await page
    .locator('.codelens-decoration', { hasText: /Codex.stops.reading/ })
    .nth(1)
    .waitFor();
  await shoot('fault');
  for (let step = 0; step < 5; step++) await page.keyboard.press('ArrowLeft');
  await pick(page, 'Change "', () => shoot('quick-fix'));
  await page.locator('.view-line', { hasText: FAULT.mended }).waitFor();
  await squiggle.waitFor({ state: 'detached' });
  console.log(
    `code-server: "${FAULT.typed}" became "${FAULT.mended}"; the status bar says "${await total.innerText()}"`,
  );

  await goToLine(page, '## Releasing');
  await pick(page, 'to a document', () => shoot('moves'));
  await page.locator('.view-line', { hasText: 'Freeze the catalogue' }).waitFor({ state: 'detached' });
  // What is left fits within Codex's limit.
  await page.locator('.squiggly-inline-unnecessary').first().waitFor({ state: 'detached' });
  await page
    .locator('.codelens-decoration', { hasText: /Codex.(?:stops|never)/ })
    .first()
    .waitFor({ state: 'detached' });
  await shoot('moved');
  await page.locator('.tab', { hasText: 'releasing.md' }).click();
  await page.locator('.view-line', { hasText: 'Freeze the catalogue' }).waitFor();
  await shoot('document');

  await command(page, 'ctxtare: Open Report');
  await page.locator('.tab.active', { hasText: 'ctxtare report' }).waitFor();
  const [tokens] = /\d+ tokens/.exec(await total.innerText()) ?? [];
  const report = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  await report.getByRole('heading', { name: `${tokens} before you type` }).waitFor();
  await shoot('report');
  console.log(`code-server: the section moved to a document; the report and the status bar both say ${tokens}`);
}

/** The packed extension in code-server, driven in Chromium. */
export async function tryCodeServer(stage: Stage): Promise<void> {
  const { base, root, locate, screenshots } = stage;
  const program = locate('code-server');
  // It needs the Node that was installed with it, and no marketplace.
  const env = { ...stage.env, PATH: `${dirname(program)}:${stage.env.PATH}`, EXTENSIONS_GALLERY: '{}' };
  const folders = ['--user-data-dir', join(base, 'data'), '--extensions-dir', join(base, 'extensions')];
  writeFiles(base, [['data/User/settings.json', JSON.stringify({ ...SETTINGS, 'files.refactoring.autoSave': false })]]);
  execFileSync(program, [...folders, '--install-extension', join(PROJECT, `editors/vscode/ctxtare-${version}.vsix`)], {
    env,
  });
  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'];
  const server = spawn(program, [...folders, ...quiet, '--auth', 'none', '--bind-addr', '127.0.0.1:0', root], {
    env,
    detached: true,
  });
  const browser = await chromium.launch({ executablePath: locate('chromium') });
  try {
    let address: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      address = /listening on (http:\S+)/.exec(line)?.[1];
      if (address) break;
    }
    assert(address, 'code-server starts');
    const page = await browser.newPage({ viewport: { width: 1320, height: 600 }, deviceScaleFactor: 1.5 });
    page.setDefaultTimeout(90_000);
    await page.goto(address);
    await use(page, stage).catch(async (error) => {
      await page.screenshot({ path: join(screenshots, 'failure.png') });
      cpSync(join(base, 'data/logs'), join(screenshots, 'logs'), { recursive: true });
      throw error;
    });
    assert.equal(readFileSync(join(root, 'AGENTS.md'), 'utf8'), GUIDE);
  } finally {
    await browser.close();
    if (server.pid !== undefined && server.exitCode === null) {
      process.kill(-server.pid);
      await once(server, 'exit');
    }
  }
}
