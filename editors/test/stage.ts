import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { writeFiles } from '../../calibration/bench/growth-trees';

export const PROJECT = join(__dirname, '../..');

/** A throw-away repository and HOME for one editor. */
export interface Stage {
  base: string;
  root: string;
  env: { PATH: string; HOME: string };
  screenshots: string;
  /** The path of a program on PATH. */
  locate(program: string): string;
}

export const GUIDE = `# Shop

Prices are whole cents. Never use floats for money.

## Orders

An order is paid before it is packed. Refunds go through the ledger.

## Releasing

1. Freeze the catalogue and wait for the open orders to drain.
2. Run \`npm run release\` and check the tag.
3. Open the catalogue again, and tell the warehouse.

## Old importer

The importer reads the supplier's file each night and keeps a copy.
`;

/** Codex stops reading before the last section. */
const CODEX_LIMIT = GUIDE.indexOf('## Old importer');

/** What is typed, and what its quick fix makes of it. Git has seen the file renamed. */
export const FAULT = { rule: 'stale/path', typed: 'Tax is in `src/tax.ts`.', mended: 'Tax is in `src/vat.ts`.' };

export function plantRepository({ root, env }: Stage): void {
  writeFiles(root, [
    ['AGENTS.md', GUIDE],
    ['CLAUDE.md', '@AGENTS.md\n'],
    ['.codex/config.toml', `project_doc_max_bytes = ${CODEX_LIMIT}\n`],
    [
      '.claude/agents/clerk.md',
      '---\nname: clerk\ndescription: Reads receipts. Use after an order.\n---\nRead first.\n',
    ],
    ['package.json', '{ "scripts": { "release": "true" } }\n'],
    ['src/tax.ts', 'export const rate = 19;\n'],
  ]);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: root, env });
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git('commit', '--quiet', '--message', 'Open the shop');
  git('mv', 'src/tax.ts', 'src/vat.ts');
  git('commit', '--quiet', '--message', 'Rename the tax');
}
