import { useCallback, useEffect, useState } from 'react';
import type { Client, StreamEvent } from './client.ts';
import type { Notice, Problem, Server, Snapshot } from './types.ts';

const retryMs = 1000;

interface Update {
  servers: Server[];
  removed: string[];
  problems?: Problem[];
  order?: string[];
}

/** A server that has not changed stays the same object, so that its row is not drawn again. */
function apply(before: Snapshot, events: StreamEvent[]): Snapshot {
  const byKey = (servers: Server[]) => new Map(servers.map((server) => [server.key, server]));
  const after = { ...before };
  let servers = byKey(before.servers);
  for (const { name, data } of events) {
    if (name === 'log') after.logWarning = (data as Snapshot).logWarning;
    if (name !== 'update') continue;
    const update = data as Update;
    for (const key of update.removed) servers.delete(key);
    for (const server of update.servers) servers.set(server.key, server);
    if (update.order) servers = byKey(update.order.flatMap((key) => servers.get(key) ?? []));
    after.problems = update.problems ?? after.problems;
  }
  return { ...after, servers: [...servers.values()] };
}

/**
 * The state as the runtime pushes it. To refresh is to open the stream anew: the answer to a
 * separate request could overwrite a newer update.
 */
export function useLive(client: Client) {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [failure, setFailure] = useState<Notice>();
  const [round, setRound] = useState(0);
  const refresh = useCallback(() => setRound((count) => count + 1), []);

  useEffect(() => {
    const stop = new AbortController();
    let timer: number | undefined;
    const refreshIn = (ms: number) => {
      clearTimeout(timer);
      if (ms > 0) timer = window.setTimeout(refresh, ms);
    };
    const take = (events: StreamEvent[]) => {
      const start = events.findLastIndex(({ name }) => name === 'snapshot');
      const whole = events[start]?.data as Snapshot | undefined;
      if (whole) {
        setSnapshot(whole);
        setFailure(undefined);
        refreshIn(whole.page.refreshIntervalMs);
      }
      const changes = events.slice(start + 1);
      if (changes.length > 0) setSnapshot((before) => before && apply(before, changes));
    };
    void client.watch(take, stop.signal).then((reason) => {
      if (stop.signal.aborted) return;
      setFailure(reason);
      refreshIn(retryMs);
    });
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [client, round, refresh]);

  return { snapshot, failure, refresh };
}
