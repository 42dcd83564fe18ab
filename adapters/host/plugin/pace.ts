// When the child is told of changes that no request is waiting for.

const rowsDelayMs = 200;
/** Listing the tools visits every one of them, so it waits for a lull. */
const toolsLullMs = 1000;
/** While a page is watching: long enough to gather the events of one change. */
const watchedDelayMs = 5;
/** A report is followed by this many times its length of rest, so a storm cannot occupy dsh. */
const restFactor = 3;

export class Pace {
  #reportRows: () => void;
  #reportAll: () => void;
  #rowsTimer: NodeJS.Timeout | undefined;
  #lullTimer: NodeJS.Timeout;
  #watchedTimer: NodeJS.Timeout | undefined;
  #restUntil = 0;
  watchers = 0;

  constructor(reportRows: () => void, reportAll: () => void) {
    this.#reportRows = reportRows;
    this.#reportAll = reportAll;
    this.#lullTimer = setTimeout(reportAll, toolsLullMs).unref();
  }

  rowsChanged = (): void => {
    if (this.watchers > 0) return this.#hurry();
    this.#rowsTimer ??= setTimeout(() => {
      this.#rowsTimer = undefined;
      this.#reportRows();
    }, rowsDelayMs).unref();
  };

  toolsChanged = (): void => {
    if (this.watchers > 0) this.#hurry();
    else this.#lullTimer.refresh();
  };

  stop(): void {
    for (const timer of [this.#rowsTimer, this.#lullTimer, this.#watchedTimer]) clearTimeout(timer);
  }

  #hurry(): void {
    if (this.#watchedTimer) return;
    const report = () => {
      this.#watchedTimer = undefined;
      const start = performance.now();
      this.#reportAll();
      const end = performance.now();
      this.#restUntil = end + (end - start) * restFactor;
    };
    const delay = Math.max(watchedDelayMs, this.#restUntil - performance.now());
    this.#watchedTimer = setTimeout(report, delay).unref();
  }
}
