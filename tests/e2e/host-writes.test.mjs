// Writes and fixes while the real dsh runs.
import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { js, patchFileOf, patchOf, stdioRow, write } from '../support/cli.mjs';
import { mockModel } from '../support/host-model.mjs';
import { neverRetry, stdioServer } from '../support/host-rows.mjs';
import { serverScript } from '../support/host-server.mjs';
import { installedHome, startHost } from '../support/host.mjs';
import { atPage } from '../support/person.mjs';

test('from a fresh profile each write takes effect live, and dsh boots after it', async () => {
  const home = installedHome();
  let host = await startHost({ home, patch: '# The template\n[]\n' });
  const shown = 'a call env {"name":"STAGE"}';
  const steps = [
    [
      [
        'add',
        'a',
        '--env',
        'STAGE=one',
        '--env-from',
        'UNSET_HERE',
        '--',
        process.execPath,
        serverScript,
      ],
      /is one/,
    ],
    [['edit', 'a', '--env', 'STAGE=two'], /is two/],
    [['disable', 'a'], /disabled/],
    [['enable', 'a'], /is two/],
    [['undo'], /disabled/],
  ];
  try {
    for (const [command, effect] of steps) {
      assert.equal((await write(home, command)).code, 0);
      await host.untilShown(shown, effect);
      await host.stop();
      host = await startHost({ home, patch: patchOf(home) });
      assert.match(await host.mcp(shown), effect);
    }
  } finally {
    await host.stop();
  }
});

describe('/mcp', async () => {
  const model = await mockModel();
  const own = stdioServer('own', { env: { PHRASE: 'planted-phrase' } });
  const lost = stdioServer('lost', neverRetry);
  const off = (row) => ({ ...row, disabled: true });
  const host = await startHost({
    env: model.env,
    settings: { writeVerifyTimeoutMs: 8000 },
    rows: [
      own.row,
      lost.row,
      stdioRow('joined', `${process.execPath} ${serverScript}`, [], {
        ...neverRetry,
        env: { TOKEN: 'planted-token' },
      }),
      off(
        stdioRow('strict', 'no-such-command', ['--token=planted-argument'], {
          failOnStartupError: true,
        }),
      ),
      off(stdioRow('needy', 'x', [], { env: { A: js('ctx.get("nothing")'), B: 'planted-value' } })),
      off(stdioRow('slow', 'sh', ['-c', 'while read -r line; do :; done'])),
    ],
  });
  const person = await atPage(host);
  after(() => (person.leave(), host.stop()));

  test('asks outside a turn, and writes only on a yes', async () => {
    const before = patchOf(host.home);
    const refused = await person.decide('own disable', false);
    assert.deepEqual(
      [refused.kind, refused.card.type, patchOf(host.home)],
      ['error', 'question/requested', before],
    );
    assert.match(refused.card.text, /^ {4,}disabled: true$/m);
    assert.match((await person.decide('own disable', true)).text, /Written and verified/);
    assert.match(await host.mcp('own'), /own: disabled/);
  });

  test('uses the approval service inside a turn, and verifies against the loader', async () => {
    let result;
    const request = await model.turn(host, [
      async () => void (result = await person.decide('own enable', true)),
    ]);
    assert.equal(result.card.type, 'approval/requested');
    assert.match(result.text, /Written and verified/);
    assert.match(await host.mcp('own'), /status: connected/);
    assert.doesNotMatch(JSON.stringify(request), /planted/);
  });

  test('a question that is never answered writes nothing', async () => {
    const before = patchOf(host.home);
    const controller = new AbortController();
    const pending = host.command('/mcp own disable', controller.signal);
    const card = await person.next();
    controller.abort();
    await assert.rejects(pending);
    await card.withdrawn();
    await card.answer(true);
    assert.match(await host.mcp('own disable --dry-run'), /Dry run/);
    assert.equal(patchOf(host.home), before);
  });

  test("a change that dsh rejects is taken back, with the key and none of dsh's text", async () => {
    const before = patchOf(host.home);
    for (const [name, key] of [
      ['strict', /failOnStartupError/],
      ['needy', /under env/],
    ]) {
      const { kind, text } = await person.decide(`${name} enable`, true);
      assert.deepEqual([kind, patchOf(host.home)], ['error', before]);
      assert.match(text, /put back as it was/);
      assert.match(text, key);
      assert.doesNotMatch(text, /planted/);
    }
  });

  test('fix tests the corrected row, writes it and sees it connect', async () => {
    const { text, card } = await person.decide('joined fix', true);
    assert.match(text, /Split command[^]*Written and verified/);
    assert.doesNotMatch(text + card.text, /planted/);
    assert.match(await host.mcp('joined'), /status: connected/);
  });

  test('fix reconnects a server that dsh has given up on', async () => {
    lost.kill();
    await host.untilShown('lost', /exhausted/);
    assert.match(await host.mcp('lost fix'), /status: connected/);
  });

  test("another row's fault holds a write up, and does not undo it", async () => {
    const homeFile = join(host.home, 'cordis.patch.yml');
    writeFileSync(homeFile, '- {id: mcp-lost, config: {serverName: lost, transport: stdio}}\n');
    assert.match(
      (await person.decide('joined disable', true)).text,
      /Written, not yet applied.*command/,
    );
    writeFileSync(homeFile, '[]\n');
    appendFileSync(patchFileOf(host.home), '\n');
    await host.untilShown('joined', /joined: disabled/);
  });

  test('a write that dsh is still busy with is kept, and said to be so', async () => {
    assert.match(
      (await person.decide('slow enable', true)).text,
      /Written, not yet applied: dsh is still busy/,
    );
    assert.match(patchOf(host.home), /"mcp-slow"\n.*\n {2}disabled: false\n$/);
  });
});
