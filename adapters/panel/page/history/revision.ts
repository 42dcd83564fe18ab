import { useMemo } from 'react';
import { usePage, useServers } from '../data/context.ts';
import { useIsCovered } from '../parts/dialog.tsx';

/** Changes when there may be news: a verdict or a row has changed, a dialog has closed, or a snapshot has come. */
export function useRevision() {
  const servers = useServers();
  const state = useMemo(
    () =>
      servers.map((each) => [each.key, each.verdict, each.enabled, each.line, each.target]).join(),
    [servers],
  );
  const isCovered = useIsCovered();
  const page = usePage();
  return useMemo(() => [state, isCovered, page], [state, isCovered, page]);
}
