// The page's place in the real dsh, in a real browser.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { launchBrowser, newPage, openDsh } from '../support/browser.mjs';
import { until } from '../support/cli.mjs';
import { mockModel } from '../support/host-model.mjs';
import { stdioServer } from '../support/host-rows.mjs';
import { childrenOf, fixturePlugin, installedHome, startHost } from '../support/host.mjs';

const own = stdioServer('own');
let browser, model, host, page;

const asked = [];
const streams = new Set();

before(async () => {
  const home = installedHome();
  const shell = join(import.meta.dirname, '../support/plugins/newer-shell');
  cpSync(shell, join(home, 'profiles/web/node_modules/newer-shell'), { recursive: true });
  const plugins = [fixturePlugin('neighbour'), { id: 'newer-shell', name: 'newer-shell' }];
  model = await mockModel();
  [browser, host] = await Promise.all([
    launchBrowser(),
    startHost({ home, rows: [own.row], plugins, env: model.env }),
  ]);
  const { workspace } = await host.rpc('workspace.create', { path: home });
  await host.rpc('session.create', {
    workspaceId: workspace.workspaceId,
    sessionId: host.sessionId,
  });

  page = await newPage(browser);
  page.on('request', (request) => {
    if (request.url().includes('/mcp-workbench/')) asked.push(request);
    if (request.url().includes('/mcp-workbench/events')) streams.add(request);
  });
  for (const end of ['requestfailed', 'requestfinished']) {
    page.on(end, (request) => streams.delete(request));
  }
  await openDsh(page, host);
});

after(async () => {
  await Promise.all([browser.close(), host.stop()]);
  assert.deepEqual(page.faults, []);
});

const button = (name) => page.getByRole('button', { name, exact: true });
const chat = (name) => page.getByRole('treeitem', { name });
const composer = () => page.locator('[data-composer-seat] textarea');
const mcpPage = () => page.locator('.mcpw');
const notice = () => page.getByRole('alert').filter({ hasText: 'waiting for your answer' });

async function openPage() {
  await button('MCP').click();
  await mcpPage().getByText('own', { exact: true }).first().waitFor();
}

const pageCloses = () => mcpPage().waitFor({ state: 'detached' });

describe('in dsh 0.1.0', () => {
  test('the entry is set like Settings, wide and collapsed', async () => {
    const measures = (name) =>
      button(name).evaluate((entry) => {
        const { x, width, height } = entry.getBoundingClientRect();
        const { font, color, borderRadius } = getComputedStyle(entry);
        const icon = entry.querySelector('svg').getBoundingClientRect();
        return JSON.stringify([x, width, height, font, color, borderRadius, icon.x, icon.width]);
      });
    assert.equal(await measures('MCP'), await measures('Settings'));
    await button('Collapse sidebar').click();
    await until('the rail', async () => (await button('MCP').innerText()) === '');
    const settings = page.locator('[data-slot="sidebar.settings"] button');
    const [ours, theirs] = [await button('MCP').boundingBox(), await settings.boundingBox()];
    assert.deepEqual({ ...ours, y: 0 }, { ...theirs, y: 0 });
    await button('Open sidebar').click();
  });

  test('/mcp shows its output in a chat that has no turn', async () => {
    await composer().fill('/mcp own tools');
    await composer().press('Enter');
    const output = page.getByRole('region', { name: 'Output of /mcp' });
    await output.getByText('mcp__own__echo').waitFor();
    assert.ok(
      await output.evaluate((card) => card.scrollHeight <= card.clientHeight),
      'not cut off',
    );
    await button('Dismiss').click();
    await output.waitFor({ state: 'detached' });
  });

  test('nothing of the page is loaded until it is opened, and a failed load can be repeated', async () => {
    assert.deepEqual(asked, []);
    await page.route('**/mcp-workbench/page.js*', (route) => route.abort(), { times: 1 });
    await button('MCP').click();
    await page.getByText('could not be loaded').waitFor();
    await button('Try again').click();
    await mcpPage().getByText('own', { exact: true }).first().waitFor();
    assert.equal(await button('MCP').getAttribute('aria-current'), 'page');
    assert.equal(asked.at(-1).headers()['x-dsh-session'], host.sessionId);
  });

  test('closing it ends its stream, and the draft is still there', async () => {
    await button('MCP').click();
    await composer().fill('half a thought');
    await openPage();
    await button('MCP').click();
    assert.equal(await composer().inputValue(), 'half a thought');
    await until('the stream to end', () => streams.size === 0);
    await composer().fill('');
  });

  test('opening a chat closes it: a new one, another one, or the current one', async () => {
    await model.turn(host);
    const newChat = button('New session').last();
    for (const target of [newChat, newChat, chat(/Title/), chat(/Title/)]) {
      await openPage();
      await target.click();
      await pageCloses();
      await composer().waitFor();
    }
  });

  test('a question in another chat is pointed to, and the page comes back after it', async () => {
    await button('New session').last().click();
    await page.getByRole('treeitem', { name: 'New Session', selected: true }).waitFor();
    await openPage();
    const command = host.mcp('own disable');
    await notice().getByText('Title').waitFor();
    await button('Answer in the chat').click();
    await button('Dismiss all questions').click();
    await command;
    await mcpPage().waitFor();
    assert.equal(await notice().count(), 0);
  });

  test("a trial call that needs approval outlasts the user's visit to the chat", async () => {
    await mcpPage().getByRole('button', { name: 'own', exact: true }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('tab', { name: /Tools/ }).click();
    await dialog.getByRole('button', { name: /guarded/ }).click();
    const turn = Promise.withResolvers();
    const held = Promise.withResolvers();
    const ended = model.turn(host, [() => (held.resolve(), turn.promise)]);
    await held.promise;
    await dialog.getByRole('button', { name: 'Run', exact: true }).click();
    await notice().waitFor();
    const scrolledTo = await dialog.getByRole('button', { name: /guarded/ }).boundingBox();
    await button('Answer in the chat').click();
    await button('Allow once').click();
    await dialog.getByText('ran', { exact: true }).waitFor();
    await page.locator('dialog:modal').waitFor();
    const { y } = await dialog.getByRole('button', { name: /guarded/ }).boundingBox();
    assert.ok(y < scrolledTo.y + 1, 'it is still scrolled to the tool');
    turn.resolve();
    await ended;
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
  });

  test('after the child has died, the page follows the servers again', async () => {
    const [lost] = streams;
    process.kill(childrenOf(host.pid, 'mcp-workbench embed')[0], 'SIGKILL');
    await until('a new stream', () => streams.size === 1 && !streams.has(lost));
    host.reload({ rows: [own.row, stdioServer('later').row] });
    await host.until('the new server', () => button('later').isVisible());
  });
});

describe('in a dsh with main panels, in Chinese', () => {
  const entry = () => page.getByRole('navigation').getByRole('button', { name: 'MCP' });
  before(async () => {
    await page.evaluate(() => window.installShell());
    await pageCloses();
    await page.evaluate(() => window.shell.ctx.locale.setLocale('zh'));
  });

  test('the page is a panel, with one entry, in the language of dsh', async () => {
    await entry().locator('svg').waitFor();
    assert.equal(await button('MCP').count(), 1);
    await openPage();
    assert.equal(await page.locator('[data-slot="main"] .mcpw').getAttribute('lang'), 'zh');
    assert.equal(await composer().count(), 1, 'the chat is not replaced as well');
  });

  test('a waiting chat is found where those versions keep it', async () => {
    const setWaiting = (pendingInteraction) =>
      page.evaluate(
        (status) => window.shell.sessionStatus.set(new Map([status])),
        [host.sessionId, { pendingInteraction }],
      );
    await setWaiting({ kind: 'approval' });
    await button('前往会话答复').click();
    await pageCloses();
    assert.equal(await page.evaluate(() => window.shell.selected.getSnapshot()), null);
    await setWaiting(undefined);
    await mcpPage().waitFor();
  });

  test('other plugins in the browser can call the Remote', async () => {
    const { value } = await page.evaluate(() =>
      window.shell.ctx.get('remote.mcpWorkbench').status(),
    );
    assert.deepEqual(
      value.servers.map(({ name }) => name),
      ['own', 'later'],
    );
  });

  test('when those slots go, the entry is back in the footer', async () => {
    await page.evaluate(() => window.shell.remove());
    await pageCloses();
    await openPage();
    assert.equal(await composer().count(), 0);
  });
});
