import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { uriOfPath } from './uris';

/** Links into the RULES.md that ships with this version, which needs no network. */
export class RulePages {
  private readonly path = join(__dirname, '../RULES.md');
  private readonly lines = readFileSync(this.path, 'utf8').split(/\r?\n/);

  /** Editors open a file at `#L12`; they do not know the anchors of headings. */
  linkTo(rule: string): string | undefined {
    const index = this.lines.indexOf(`## ${rule}`);
    return index === -1 ? undefined : `${uriOfPath(this.path)}#L${index + 1}`;
  }
}
