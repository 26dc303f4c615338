import { inertLine } from '../reporters/terminal';
import { shorten } from '../text/words';
import { isTerminal } from './output';

const QUIET_MS = 400;
const REDRAW_MS = 80;

/** A line on a terminal's stderr that shows only once a run has become long. Call `clear` before printing. */
export class Progress {
  private nextDraw = Date.now() + QUIET_MS;
  private isShown = false;

  readonly show = (text: string): void => {
    if (Date.now() < this.nextDraw) return;
    this.nextDraw = Date.now() + REDRAW_MS;
    if (!isTerminal('stderr')) return;
    this.isShown = true;
    process.stderr.write(`\r\x1b[K${shorten(inertLine(text), (process.stderr.columns || 80) - 1)}`);
  };

  clear(): void {
    if (this.isShown) process.stderr.write('\r\x1b[K');
    this.isShown = false;
  }
}
