// A chat-completions endpoint that plays a script and keeps what the host sends it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { until } from './cli.mjs';

export async function mockModel() {
  const requests = [];
  let script = [];
  let finished = false;

  async function nextDelta(body) {
    // The host also asks, without tools, for a session's title.
    if (!body.tools) return { content: 'Title' };
    const step = script.shift();
    const call = typeof step === 'function' ? await step(body) : step;
    if (!call) {
      finished = true;
      return { content: 'Done.' };
    }
    const called = { name: call.name, arguments: JSON.stringify(call.arguments ?? {}) };
    return {
      tool_calls: [{ index: 0, id: `call_${requests.length}`, type: 'function', function: called }],
    };
  }

  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push(body);
    const delta = await nextDelta(body);
    const choice = { index: 0, delta, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    requests,
    env: {
      DEEPSEEK_BASE_URL: `http://127.0.0.1:${server.address().port}`,
      DEEPSEEK_API_KEY: 'unused',
    },

    /** One turn in which the model makes these calls (or functions that give one). Gives its last request. */
    async turn(host, calls = []) {
      script = [...calls];
      finished = false;
      const content = [{ type: 'text', text: 'Go on.' }];
      await host.rpc('session.prompt', { sessionId: host.sessionId, mode: 'queue', content });
      await until('the turn to end', () => finished);
      return requests.findLast((request) => request.tools);
    },
  };
}
