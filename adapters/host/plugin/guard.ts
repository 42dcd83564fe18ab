// Our code runs inside dsh's own, which must never see it throw: that can stop the boot.
import type { Context } from './host.ts';

type Callback = (...args: never[]) => unknown;

/** Runs `work`. If that throws or rejects, gives what `instead` does. */
function attempt(work: () => unknown, instead: (error: unknown) => unknown): unknown {
  try {
    const result = work();
    return result instanceof Promise ? result.catch(instead) : result;
  } catch (error) {
    return instead(error);
  }
}

/** A listener of a waterfall gets `next` last. When it fails, the host's work goes on without it. */
function guardListener(listener: Callback, onFault: (error: unknown) => void) {
  return function heard(this: unknown, ...args: unknown[]) {
    const last = args.at(-1);
    if (typeof last !== 'function') {
      return attempt(() => listener.apply(this, args as never[]), onFault);
    }
    let outcome: (() => unknown) | undefined;
    let hostError: unknown;
    function next(...passed: unknown[]) {
      const fail = (error: unknown) => {
        hostError = error;
        throw error;
      };
      outcome = () => fail(hostError);
      const result = attempt(() => (last as Callback)(...(passed as never[])), fail);
      outcome = () => result;
      return result;
    }
    return attempt(
      () => listener.apply(this, [...args.slice(0, -1), next] as never[]),
      (error) => {
        if (error !== hostError) onFault(error);
        return outcome ? outcome() : last();
      },
    );
  };
}

/**
 * The context that the rest of the plugin gets in place of dsh's own. Whatever is handed to its
 * `on`, `inject` or `effect` cannot throw into the host, and neither can those three themselves.
 * Any other callback goes through its `guard`.
 */
export function guardContext(ctx: Context, faults = new Set<string>()): Context {
  const nothing = () => {};
  // A part is logged once: the log itself calls us, and may be the part that has changed.
  function report(what: string, error?: unknown) {
    if (faults.has(what)) return;
    faults.add(what);
    attempt(() => error && ctx.logger.warn(error), nothing);
  }
  const reporter = (what: string) => (error: unknown) => report(what, error);
  function orElse<Result>(what: string, work: () => Result, instead: Result): Result {
    try {
      return work();
    } catch (error) {
      report(what, error);
      return instead;
    }
  }

  const own: Partial<Context> = {
    faults,
    report,
    guard:
      (what, callback) =>
      (...args) =>
        void attempt(() => callback(...args), reporter(what)),
    on: (event, listener, options) =>
      orElse(
        event,
        () => ctx.on(event, guardListener(listener, reporter(event)), options),
        nothing,
      ),
    effect: (start, what = 'effect') => orElse(what, () => ctx.effect(start), nothing),
    inject(names, use) {
      const what = names.join(', ');
      const guardedUse = (scope: Context) =>
        void attempt(() => use(guardContext(scope, faults) as never), reporter(what));
      return orElse(what, () => ctx.inject(names, guardedUse), { dispose: async () => {} });
    },
  };
  return new Proxy(ctx, {
    get: (real, key) => Reflect.get(Object.hasOwn(own, key) ? own : real, key),
  });
}
