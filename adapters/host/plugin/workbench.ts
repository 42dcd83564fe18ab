// Keeps a child running, and keeps it told of what happens in the host.
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Child, NotAccepted } from './child.ts';
import { guarded } from './host.ts';
import type { CommandResult, Context, Invocation } from './host.ts';
import { observeHttp, observeLog, observeStatusApis } from './observe.ts';
import { Rows } from './rows.ts';
import { execute, Tools } from './tools.ts';
import type { Call } from './tools.ts';
import { approve, watchReloads } from './writes.ts';
import type { Question } from './writes.ts';

const rowsDelayMs = 200;
/** Listing the tools copies every schema, so it waits for a lull. Requests do not wait. */
const toolsLullMs = 1000;
const firstRestartMs = 100;
const longestRestartMs = 30_000;

export interface Features {
  probeEnabled: boolean;
}

function locate(ctx: Context) {
  const profile = fileURLToPath(ctx.baseUrl);
  const options = { patch: { type: 'string', multiple: true } } as const;
  return {
    home: resolve(profile, '../..'),
    profile: basename(profile),
    patchFiles: parseArgs({ options, strict: false }).values.patch,
    cwd: process.cwd(),
  };
}

export class Workbench {
  #ctx: Context;
  #onReady: (features: Features) => void;
  #rows: Rows;
  #tools: Tools;
  #reloads: () => object;
  #settings: unknown;
  #agents = new Map<string, unknown>();
  #child: Child | undefined;
  #starting: Promise<Child> | undefined;
  /** The child, once it can take reports. */
  #ready: Child | undefined;
  #stopped = false;
  #restartMs = firstRestartMs;
  #restartTimer: NodeJS.Timeout | undefined;
  #rowsTimer: NodeJS.Timeout | undefined;
  #toolsTimer: NodeJS.Timeout;

  constructor(ctx: Context, onReady: (features: Features) => void) {
    this.#ctx = ctx;
    this.#onReady = onReady;
    const flushRows = guarded(ctx, () => {
      this.#rowsTimer = undefined;
      if (this.#ready) this.#rows.flush(this.#ready.notify);
    });
    this.#toolsTimer = setTimeout(
      guarded(ctx, () => this.#flush()),
      toolsLullMs,
    ).unref();
    this.#tools = new Tools(ctx, () => this.#toolsTimer.refresh());
    this.#rows = new Rows(ctx, () => {
      this.#rowsTimer ??= setTimeout(flushRows, rowsDelayMs).unref();
    });
    this.#reloads = watchReloads(ctx);
    observeLog(ctx, this.#rows);
    observeHttp(ctx, this.#rows);
    observeStatusApis(ctx, this.#rows);
  }

  /** Starts a child with these settings, in place of any other. The rows keep their events. */
  async configure(settings: unknown): Promise<void> {
    this.#settings = settings;
    await this.#dismiss();
    this.#startUnasked();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#rowsTimer);
    clearTimeout(this.#toolsTimer);
    await this.#dismiss();
  }

  async command({ commandId, agent, rawInput, signal }: Invocation): Promise<CommandResult> {
    this.#agents.set(commandId, agent);
    try {
      return await this.ask('command', { caller: commandId, input: rawInput }, signal);
    } finally {
      this.#agents.delete(commandId);
    }
  }

  async ask<Result>(method: string, params: object, signal: AbortSignal): Promise<Result> {
    const attempt = async () => {
      const child = await (this.#starting ??= this.#start());
      this.#flush();
      return child.ask<Result>(method, params, signal);
    };
    return attempt().catch((error: unknown) => {
      if (error instanceof NotAccepted) return attempt();
      throw error;
    });
  }

  #flush(): void {
    if (!this.#ready) return;
    this.#rows.flush(this.#ready.notify);
    this.#tools.flush(this.#ready.notify);
  }

  /** If it fails, the next request tries again and shows why. */
  #startUnasked(): void {
    (this.#starting ??= this.#start()).catch(() => {});
  }

  async #start(): Promise<Child> {
    clearTimeout(this.#restartTimer);
    const child = await this.#spawn().catch((error: unknown) => {
      this.#starting = undefined;
      throw error;
    });
    const params = { settings: this.#settings, location: locate(this.#ctx) };
    const features = await child.ask<Features>('initialize', params);
    if (child !== this.#child) return child;
    this.#ready = child;
    this.#rows.rewind();
    this.#tools.rewind();
    this.#toolsTimer.refresh();
    this.#onReady(features);
    return child;
  }

  async #spawn(): Promise<Child> {
    if (this.#stopped) throw new Error('the plugin is unloaded');
    if (process.platform !== 'linux') throw new Error(`it needs Linux, not ${process.platform}`);
    const child = (this.#child = new Child((...request) => this.#serve(...request)));
    const startedAt = Date.now();
    void child.ended.then(() => this.#recover(child, Date.now() - startedAt));
    return child;
  }

  #recover(child: Child, uptimeMs: number): void {
    if (child !== this.#child) return;
    const couldStart = child === this.#ready;
    this.#child = this.#ready = this.#starting = undefined;
    if (!couldStart) return;
    if (uptimeMs > longestRestartMs) this.#restartMs = firstRestartMs;
    this.#restartTimer = setTimeout(() => this.#startUnasked(), this.#restartMs).unref();
    this.#restartMs = Math.min(this.#restartMs * 2, longestRestartMs);
  }

  async #dismiss(): Promise<void> {
    clearTimeout(this.#restartTimer);
    const child = this.#child;
    this.#child = this.#ready = this.#starting = undefined;
    await child?.stop();
  }

  async #serve(method: string, params: never, signal: AbortSignal): Promise<object> {
    const handlers: Record<string, () => object> = {
      execute: () => this.#execute(params, signal),
      restart: () => this.#restart(params),
      approve: () => this.#approve(params, signal),
      loader: this.#reloads,
    };
    const answer = (await handlers[method]?.()) ?? {};
    this.#flush();
    return answer;
  }

  async #execute(asked: Call & { caller: string }, signal: AbortSignal): Promise<object> {
    const { caller, ...call } = asked;
    return execute(this.#ctx, { ...call, agent: this.#agentOf(caller), signal });
  }

  async #approve(asked: Question & { caller: string }, signal: AbortSignal): Promise<object> {
    return { approved: await approve(this.#ctx, this.#agentOf(asked.caller), asked, signal) };
  }

  #agentOf(caller: string): unknown {
    if (!this.#agents.has(caller)) throw new Error('the command has ended');
    return this.#agents.get(caller);
  }

  async #restart({ row }: { row: string }): Promise<object> {
    const fiber = this.#rows.loaded().find(({ id }) => id === row)?.entry.fiber;
    // A row that fails to load says so in its events.
    await fiber?.restart().catch(() => {});
    return { restarted: fiber !== undefined };
  }
}
