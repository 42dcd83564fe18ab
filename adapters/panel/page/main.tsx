// The stand-alone page of `monitor` and `replay --listen`.
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';

const root = createRoot(document.querySelector('main')!);

/** The token leaves the address bar, so that it is in no bookmark or screenshot. */
function start() {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) {
    sessionStorage.setItem('mcp-workbench.token', encodeURIComponent(given));
    history.replaceState(null, '', location.pathname);
  }
  const token = sessionStorage.getItem('mcp-workbench.token') ?? '';
  root.render(<App key={token} base="" headers={() => ({ authorization: `Bearer ${token}` })} />);
}

const dark = matchMedia('(prefers-color-scheme: dark)');
const followTheme = () => document.body.toggleAttribute('data-ds-dark-theme', dark.matches);

dark.addEventListener('change', followTheme);
addEventListener('hashchange', start);
followTheme();
start();
