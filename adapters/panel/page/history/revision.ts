import { useMemo } from 'react';
import { useServers } from '../data/context.ts';
import { useIsCovered } from '../parts/dialog.tsx';

/** Changes when there may be news: a verdict or a row has changed, or a dialog has closed. */
export function useRevision() {
  const servers = useServers();
  const state = useMemo(
    () =>
      servers.map((each) => [each.key, each.verdict, each.enabled, each.line, each.target]).join(),
    [servers],
  );
  return `${useIsCovered()} ${state}`;
}
