// What later versions of dsh have in the browser, laid over 0.1.0: the slots `main` and
// `sidebar.panellist`, `layout.selectPanel`, and `uiSession`. `window.installShell()` lays it.
window.__ModuleLoader__.load({
  id: 'newer-shell',
  factory(require) {
    const { createElement: h, useSyncExternalStore } = require('react');

    function observable(value) {
      const listeners = new Set();
      return {
        getSnapshot: () => value,
        subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
        set: (next) => ((value = next), listeners.forEach((listener) => listener())),
      };
    }

    function install(ctx) {
      const selected = observable(null);
      const sessionStatus = observable(new Map());
      ctx.layout.selectPanel = selected.set;
      ctx.provide('uiSession', { sessionStatus });

      function Shell({ renderSlot }) {
        const panel = useSyncExternalStore(selected.subscribe, selected.getSnapshot);
        useSyncExternalStore(
          (listener) => ctx.slots.subscribe('sidebar.panellist', listener),
          () => ctx.slots.getVersion('sidebar.panellist'),
        );
        const entries = ctx.slots.entries('sidebar.panellist').map(({ options: { id, label } }) => {
          const icon = renderSlot(
            'sidebar.panellist',
            { size: 16, active: id === panel },
            { only: id },
          );
          return h('button', { key: id, onClick: () => selected.set(id) }, icon, label);
        });
        const style = { position: 'absolute', inset: '0 0 0 280px', background: 'white' };
        return [
          h('nav', { key: 'nav', style: { position: 'absolute', top: 400, left: 16 } }, entries),
          panel &&
            h('article', { key: 'main', style }, renderSlot('main', {}, { entryKey: panel })),
        ];
      }

      const children = {
        main: { kind: 'keyed', scope: 'root' },
        'sidebar.panellist': { kind: 'list', scope: 'root' },
      };
      const remove = ctx.slots.inject('shell.overlay', () =>
        ctx.slots.register({ name: 'shell.overlay', id: 'newer-shell', children }, Shell),
      );
      window.shell = { ctx, selected, sessionStatus, remove };
    }
    const apply = (ctx) => void (window.installShell = () => install(ctx));
    return { inject: ['slots', 'layout', 'locale'], apply };
  },
});
