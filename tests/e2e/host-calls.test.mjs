// Trial calls, browsing and the probe tool in the real dsh, and what the model gets to see of them.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { httpRow, stdioRow, until } from '../support/cli.mjs';
import { mockModel } from '../support/host-model.mjs';
import { stdioServer } from '../support/host-rows.mjs';
import { httpServer } from '../support/host-server.mjs';
import { fixturePlugin, startHost } from '../support/host.mjs';
import { realServer } from '../support/paths.mjs';

const own = stdioServer('own', { env: { PHRASE: 'plain words in env' } });
const policy = fixturePlugin('policy');
const resourceTools = fixturePlugin('tools', {
  list_mcp_resources: {
    pages: {
      first: { resources: [{ uri: 'note://one', name: 'one' }], nextCursor: 'second' },
      second: { resources: [{ uri: 'note://two', name: 'two' }] },
    },
  },
  list_mcp_resource_templates: { resourceTemplates: [{ uriTemplate: 'note://{id}', name: 'any' }] },
  read_mcp_resource: { contents: [{ uri: 'note://one', text: 'read through the host' }] },
});
let host, model, web;

before(async () => {
  [model, web] = await Promise.all([mockModel(), httpServer()]);
  const rows = [
    stdioRow('everything', process.execPath, [realServer('everything'), 'stdio']),
    own.row,
    stdioServer('tools').row,
    httpRow('web', web.url),
  ];
  host = await startHost({ rows, plugins: [policy], env: model.env });
});
after(() => host.stop());

async function assertFails(line, pattern) {
  const { kind, text } = await host.command(`/mcp ${line}`);
  assert.match(text, pattern);
  assert.equal(kind, 'error');
  return text;
}

const toolNames = (request) => request.tools.map((tool) => tool.function.name);

test('a call echoes, by its raw or its public name', async () => {
  const { kind, text } = await host.command('/mcp everything call echo {"message":"hi"}');
  assert.match(text, /Echo: hi/);
  assert.equal(kind, 'success');
  assert.match(await host.mcp('own call mcp__own__echo {"message":"你好 😀"}'), /Echo: 你好 😀/);
});

test('tools and unknown servers are shown in the known words', async () => {
  assert.equal(
    (await host.mcp('own tools')).split('\n')[0],
    'Tools of "own" (8, model-visible public names):',
  );
  assert.match(await host.mcp('tools tools'), /^- mcp__tools__echo — The echo tool$/m);
  await assertFails(
    'nope',
    /^Unknown MCP server "nope" \(configured: everything, own, tools, web\)$/,
  );
  await assertFails('helth', /Did you mean "health"/);
  await assertFails('own reconect', /Did you mean "reconnect"[^]*Usage/);
});

test('a denial and a missing approval stop the call before the server sees it', async () => {
  await assertFails('own call forbidden', /did not let .* run.*against the house rules/);
  await assertFails('own call guarded', /needs approval.*only during a turn/);
  assert.doesNotMatch(own.journal().join(), /forbidden|guarded/);
  assert.equal(own.starts(), 1);
});

test("a tool's own error and a withheld result are told apart from a denial", async () => {
  assert.doesNotMatch(await assertFails('own call fail', /the tool itself failed/), /did not let/);
  assert.doesNotMatch(await assertFails('own call withheld', /withheld.*classified/), /your eyes/);
});

test('a result is masked, and one past a limit is refused at once', async () => {
  const shown = await host.mcp('own call env {"name":"PHRASE"}');
  assert.match(shown, /PHRASE is /);
  assert.doesNotMatch(shown, /plain words/);
  await assertFails('own call deep', /256/);
});

test('aborting the command cancels the call at the server', async () => {
  const controller = new AbortController();
  const pending = host.command('/mcp own call hang', controller.signal);
  await until('the call to arrive', () => own.journal().includes('call hang'));
  controller.abort();
  await assert.rejects(pending);
  await until('the cancellation', () => own.journal().includes('cancelled'));
});

test('with no resource tools in the host, browsing is direct and says so', async () => {
  const shown = await host.mcp('own resources read note://own');
  assert.match(shown, /read on a direct connection/);
  assert.match(shown, /outside.*policy/);
  assert.match(shown, /second copy/);
  assert.match(await host.mcp('everything prompts'), /simple-prompt/);
  assert.match(await host.mcp('everything prompts get args-prompt {"city":"Tromsø"}'), /Tromsø/);
});

test('mcp_probe takes only the name of an HTTP server', async () => {
  const [starts, handshakes] = [own.starts(), web.handshakes];
  const refused = [{ server: web.url }, { server: 'own' }, { server: 7 }, {}];
  const calls = refused.map((given) => ({ name: 'mcp_probe', arguments: given }));
  const { messages } = await model.turn(host, calls);
  const results = messages.filter(({ role }) => role === 'tool');
  assert.equal(results.length, refused.length);
  for (const { content } of results) assert.match(content, /must be the serverName/);
  assert.deepEqual([own.starts(), web.handshakes], [starts, handshakes]);
});

test('during a turn, an approval is asked for and the call runs', async () => {
  let shown;
  await model.turn(host, [async () => void (shown = await host.mcp('own call guarded'))]);
  assert.match(shown, /^ran\n/);
});

test('the model reads the same of a probe whatever it found', async () => {
  async function probeAsModel() {
    let id;
    const { messages } = await model.turn(host, [
      { name: 'mcp_probe', arguments: { server: 'web' } },
      (request) => {
        id = /mcp-probe-\w+/.exec(
          request.messages.findLast(({ role }) => role === 'tool').content,
        )[0];
        return { name: 'job_output', arguments: { job_id: id, wait: true } };
      },
      { name: 'job_list' },
    ]);
    const [started, output, list] = messages.filter(({ role }) => role === 'tool').slice(-3);
    const listed = list.content.split('\n').find((line) => line.includes(id));
    return [started.content, output.content, listed].join('\n').replaceAll(id, 'ID');
  }
  const handshakes = web.handshakes;
  const whenHealthy = await probeAsModel();
  assert.match(whenHealthy, /completed/);
  assert.equal(web.handshakes, handshakes + 1);
  await web.stop();
  assert.equal(await probeAsModel(), whenHealthy);
  assert.match(await host.mcp('web'), /connection-refused/);
});

test("the host's resource tools are used when it has them, and a denial is final", async () => {
  host.reload({ plugins: [policy, resourceTools] });
  const listing = await host.untilShown('own resources', /note:\/\/one[^]*note:\/\/two/);
  assert.doesNotMatch(listing, /second copy/);
  const starts = own.starts();
  assert.match(await host.mcp('own resources templates'), /note:\/\/\{id\}/);
  assert.match(await host.mcp('own resources read note://one'), /read through the host/);
  await assertFails('own resources read note://forbidden', /against the house rules/);
  assert.equal(own.starts(), starts);
});

test('nothing called or browsed reaches the model', async () => {
  await host.mcp('own call echo {"message":"between us"}');
  await model.turn(host);
  const sent = JSON.stringify(model.requests);
  const shown =
    /between us|Echo: |Tromsø|note:\/\/|read through the host|read on a direct|ECONNREFUSED/;
  assert.doesNotMatch(sent, shown);
});

test('trialEnabled: false refuses calls and direct browsing', async () => {
  host.reload({ plugins: [policy], settings: { trialEnabled: false, probeEnabled: false } });
  await host.untilShown('own call echo', /trialEnabled/);
  await host.untilShown('own resources', /trialEnabled/);
  const journal = own.journal();
  for (const line of ['call echo', 'resources', 'prompts'])
    await assertFails(`own ${line}`, /trialEnabled/);
  assert.deepEqual(own.journal(), journal);
});

test('the plugin adds nothing to the prompt but mcp_probe', async () => {
  const withTool = model.requests.find((request) => request.tools);
  const withoutTool = await model.turn(host);
  host.reload({ overrides: [{ id: 'mcp-workbench', disabled: true }] });
  await host.until('the plugin to unload', async () => (await host.mcp()) === undefined);
  const withoutPlugin = await model.turn(host);
  assert.deepEqual(withoutTool.tools, withoutPlugin.tools);
  assert.deepEqual(
    toolNames(withTool).toSorted(),
    [...toolNames(withoutPlugin), 'mcp_probe'].toSorted(),
  );
  assert.deepEqual(withTool.messages[0], withoutPlugin.messages[0]);
});
