// `mcpWorkbench`: the snapshot, for other plugins and as a Typert Remote. It can change nothing.
import { packageName, serviceKey, statusRemote } from '../remote.ts';
import type { Context } from './host.ts';
import type { Workbench } from './workbench.ts';

export function provideService(ctx: Context, workbench: () => Workbench): void {
  const service = {
    async status(signal?: AbortSignal): Promise<object> {
      const { body } = await workbench().api('{"verb":"status"}', signal);
      const snapshot = JSON.parse(body);
      if (snapshot.error) throw new Error(snapshot.error.message);
      return snapshot;
    },
    /** What Typert's gateway wants of a service that does not inherit from dsh's class. */
    get typertRemote() {
      return { service, serviceKey, namespace: serviceKey };
    },
  };
  ctx.provide(serviceKey, Object.freeze(service));

  // dsh would stop its boot over a `./typert` export that it did not like. This cannot.
  const contribution = {
    package: packageName,
    face: 'host',
    schemas: [],
    invocations: [statusRemote],
    model: { services: [], events: [], objects: [] },
  };
  ctx.inject(['typert'], (scope) => void scope.typert.register(contribution));
}
