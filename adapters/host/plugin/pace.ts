// When the child is told of changes that no request is waiting for.

const rowsDelayMs = 200;
/** Listing the tools visits every one of them, so it waits for a lull. */
const toolsLullMs = 1000;
/** While a page is watching: long enough to gather the events of one change. */
const watchedDelayMs = 5;
/** A report is followed by this many times its length of rest, so a storm cannot occupy dsh. */
const restFactor = 3;

/** A report that is made as soon as it has rested from the last. */
class Throttled {
  #report: () => void;
  #timer: NodeJS.Timeout | undefined;
  #restUntil = 0;

  constructor(report: () => void) {
    this.#report = report;
  }

  request(): void {
    const delay = Math.max(watchedDelayMs, this.#restUntil - performance.now());
    this.#timer ??= setTimeout(() => this.#run(), delay).unref();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #run(): void {
    this.#timer = undefined;
    const start = performance.now();
    this.#report();
    const end = performance.now();
    this.#restUntil = end + (end - start) * restFactor;
  }
}

export class Pace {
  #reportRows: () => void;
  #rowsTimer: NodeJS.Timeout | undefined;
  #lullTimer: NodeJS.Timeout;
  /** Apart, so that a status never waits out the rest after a long listing of tools. */
  #watchedRows: Throttled;
  #watchedAll: Throttled;
  watchers = 0;

  constructor(reportRows: () => void, reportAll: () => void) {
    this.#reportRows = reportRows;
    this.#watchedRows = new Throttled(reportRows);
    this.#watchedAll = new Throttled(reportAll);
    this.#lullTimer = setTimeout(reportAll, toolsLullMs).unref();
  }

  rowsChanged = (): void => {
    if (this.watchers > 0) return this.#watchedRows.request();
    this.#rowsTimer ??= setTimeout(() => {
      this.#rowsTimer = undefined;
      this.#reportRows();
    }, rowsDelayMs).unref();
  };

  toolsChanged = (): void => {
    if (this.watchers > 0) this.#watchedAll.request();
    else this.#lullTimer.refresh();
  };

  stop(): void {
    clearTimeout(this.#rowsTimer);
    clearTimeout(this.#lullTimer);
    this.#watchedRows.stop();
    this.#watchedAll.stop();
  }
}
