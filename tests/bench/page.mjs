// How soon the page shows a fleet, and a change in it.
import { launchBrowser, newPage } from '../support/browser.mjs';
import { httpRow, makeHome, until } from '../support/cli.mjs';
import { startFleet, startMonitor } from '../support/monitor.mjs';
import { figure, median, printTable } from './measure.mjs';

const rounds = 7;

/** In the page: `drawn(selector)` gives the time of the first frame after something matches. */
function instrument() {
  window.drawn = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        const now = () => ({ sinceStart: performance.now(), epoch: Date.now() });
        requestAnimationFrame(() => setTimeout(() => resolve(now())));
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.opened = window.drawn('li.server');
}

async function measureWith(browser, origin, count) {
  const fleet = await startFleet();
  const others = Array.from({ length: count - 1 }, (_, number) =>
    httpRow(`s${number}`, `${origin}/s${number}`),
  );
  const home = makeHome([httpRow('flaky', fleet.url('flaky')), ...others]);
  const monitor = await startMonitor(home, ['--allow-actions', '--interval', '3600000']);
  await until(
    'the first probes',
    () => monitor.lines.filter((line) => / ok /.test(line)).length >= count,
  );

  const openings = [];
  let tab;
  for (let round = 0; round < rounds; round++) {
    await tab?.context().close();
    tab = await newPage(browser);
    await tab.addInitScript(instrument);
    await tab.goto(`${monitor.origin}/#token=${monitor.token}`);
    openings.push((await tab.evaluate(() => window.opened)).sinceStart);
  }

  const events = await monitor.events();
  await until('the snapshot', () => events.length);
  const delays = [];
  for (let round = 0; round < 2 * rounds; round++) {
    const isDown = round % 2 === 0;
    fleet.down[isDown ? 'add' : 'delete']('flaky');
    const selector = `li.server:first-child .badge.${isDown ? 'critical' : 'ok'}`;
    await tab.evaluate((wanted) => void (window.changed = window.drawn(wanted)), selector);
    const known = events.length;
    await monitor.api({ verb: 'health', servers: ['flaky'] });
    const { epoch } = await tab.evaluate(() => window.changed);
    delays.push(epoch - (await until('the update', () => events[known])).at);
  }

  await tab.context().close();
  await monitor.stop();
  fleet.close();
  const bytes = (event) => Buffer.byteLength(JSON.stringify(event));
  return [
    figure(median(openings)),
    `${median(delays)} (${Math.max(...delays)})`,
    bytes(events[0]),
    bytes(events.at(-1)),
    events.at(-1).servers.length,
  ];
}

/** `origin` is that of fleet-server.mjs, whose servers have 50 tools each. */
export async function page(origin) {
  const browser = await launchBrowser();
  const columns = [
    await measureWith(browser, origin, 10),
    await measureWith(browser, origin, 1000),
  ];
  await browser.close();
  const names = [
    'From navigation to the list on screen, cold cache, ms',
    'From a status change to the screen, ms (slowest)',
    'Bytes of the snapshot',
    'Bytes sent for one change',
    'Servers sent for one change',
  ];
  printTable(
    ['The page of `monitor`', '10 servers', '1,000 servers'],
    names.map((name, index) => [name, ...columns.map((column) => column[index])]),
  );
}
