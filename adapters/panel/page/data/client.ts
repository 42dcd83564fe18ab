import { fromJson, toJson } from './json.ts';
import type { Notice, Request } from './types.ts';

/** A refused write has both: what was planned, and why it was not done. */
export interface Answer<T> {
  data?: T;
  error?: Notice;
}

export interface StreamEvent {
  name: string;
  data: unknown;
}

interface Options {
  base: string;
  headers: () => Record<string, string> | undefined;
  lang: string;
  unreachable: Notice;
}

export type Client = ReturnType<typeof makeClient>;

function parseFrame(frame: string): StreamEvent[] {
  const name = /^event: (.*)$/m.exec(frame)?.[1];
  // Not a pattern: a dot stops at U+2028, which JSON text may hold.
  const line = frame.split('\n').find((each) => each.startsWith('data: '));
  return name && line ? [{ name, data: JSON.parse(line.slice('data: '.length)) }] : [];
}

/** The page names a row by its key, which another server may have as its name. */
function byId(request: Request): Request {
  const marked = (key: unknown) => `id:${key}`;
  const { verb, server, servers } = request;
  if (Array.isArray(servers)) return { ...request, servers: servers.map(marked) };
  return server === undefined || verb === 'add' ? request : { ...request, server: marked(server) };
}

/** Neither function throws: a failure is a value. */
export function makeClient({ base, headers, lang, unreachable }: Options) {
  return {
    async ask<T>(request: Request, signal?: AbortSignal): Promise<Answer<T>> {
      try {
        const response = await fetch(`${base}/api`, {
          method: 'POST',
          headers: { 'content-type': 'application/json', ...headers() },
          body: toJson({ ...byId(request), lang }),
          signal,
        });
        const { error, ...data } = fromJson(await response.text());
        return { error, data: error && Object.keys(data).length === 0 ? undefined : data };
      } catch {
        return { error: unreachable };
      }
    },

    /** Hands on the events that arrive together, and gives the reason why the stream ended. */
    async watch(take: (events: StreamEvent[]) => void, signal: AbortSignal): Promise<Notice> {
      try {
        const response = await fetch(`${base}/events?lang=${lang}`, { headers: headers(), signal });
        if (response.status === 401) return { ...unreachable, code: 'unauthorized' };
        if (!response.ok) return (await response.json()).error ?? unreachable;
        const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
        let rest = '';
        for (let read = await reader.read(); !read.done; read = await reader.read()) {
          rest += read.value;
          if (!read.value.includes('\n')) continue;
          const frames = rest.split('\n\n');
          rest = frames.pop()!;
          if (!signal.aborted) take(frames.flatMap(parseFrame));
        }
        return unreachable;
      } catch {
        return unreachable;
      }
    },
  };
}
