import type { Readable } from 'node:stream';

/** How long typing must pause before an audit starts. */
export const DEBOUNCE_MS = 150;
const POLL_MS = 1000;
/** On a huge tree the polls thin out, so that they take this share of the time at most. */
const POLL_SHARE = 1 / 50;
/** Time for messages that arrived during an audit to be handled. */
const CATCH_UP_MS = 5;

export interface RoundWork {
  /** Whether the disk has changed. */
  checkDisk(): boolean;
  /** Brings the audits up to date. */
  audit(): void;
  publish(): void;
}

/** Decides when to audit and to publish: once after a burst of changes, and never for text that has changed again. */
export class Rounds {
  private timer: NodeJS.Timeout | undefined;
  private pollTimer: NodeJS.Timeout | undefined;
  private isDue = false;
  private isDiskInDoubt = false;
  private chunksReceived = 0;
  private checkMs = 0;
  private waiting: (() => void)[] = [];

  constructor(
    private readonly work: RoundWork,
    input: Readable,
  ) {
    input.on('data', () => this.chunksReceived++);
  }

  /** Asks for a round, after a pause in the changes. */
  request(delay = DEBOUNCE_MS): void {
    const startsBurst = !this.isDue;
    this.isDue = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), delay);
    // The wait is free time, in which to see that the audit will not rest on an old state of the disk.
    if (startsBurst && this.checkMs < delay) this.checkDisk();
  }

  /** Takes a hint from the editor. Hints come in floods, as in a checkout, and mostly concern other files. */
  diskMayHaveChanged(): void {
    this.isDiskInDoubt = true;
    if (!this.isDue) this.request();
  }

  /** Resolves when the audits are of the latest text. */
  settled(): Promise<void> {
    return this.isDue ? new Promise((resolve) => this.waiting.push(resolve)) : Promise.resolve();
  }

  private checkDisk(): boolean {
    const startedAt = performance.now();
    const hasChanged = this.work.checkDisk();
    this.checkMs = performance.now() - startedAt;
    this.isDiskInDoubt = false;
    clearTimeout(this.pollTimer);
    this.pollTimer = setTimeout(() => this.poll(), Math.max(POLL_MS, this.checkMs / POLL_SHARE)).unref();
    return hasChanged;
  }

  private poll(): void {
    if (this.checkDisk() && !this.isDue) this.request();
  }

  private run(): void {
    const { timer, chunksReceived } = this;
    if (this.isDiskInDoubt) this.checkDisk();
    this.work.audit();
    // An audit blocks, so a keystroke may be waiting in the pipe. One turn of the event loop reads it.
    setImmediate(() => {
      if (this.timer !== timer) return;
      if (this.chunksReceived !== chunksReceived) return this.request(CATCH_UP_MS);
      this.isDue = false;
      this.work.publish();
      for (const resolve of this.waiting.splice(0)) resolve();
    });
  }
}
