// Someone who answers: at a terminal, or at dsh's page, over the wire that the page uses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { until } from './cli.mjs';
import { program } from './paths.mjs';

/** Runs the program on a terminal, through util-linux's `script`. */
export function atTerminal(home, args, env) {
  const line = [program, '--home', home, ...args].map((word) => `'${word}'`).join(' ');
  const child = spawn('script', ['-qec', `exec ${line}`, '/dev/null'], {
    cwd: home,
    env: { ...process.env, TERM: 'xterm', NO_COLOR: '', ...env },
  });
  let screen = '';
  let read = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
  return {
    ended: once(child, 'close').then(([code]) => ({ code, screen })),
    /** Waits for more of the screen to match. */
    async sees(pattern) {
      await until(pattern, () => pattern.test(screen.slice(read)));
      read = screen.length;
    },
    types: (text) => child.stdin.write(text),
  };
}

/** `next()` gives the host's next question or approval card, with `answer(yes)`. */
export async function atPage(host) {
  const socket = new WebSocket(`${host.url.replace('http', 'ws')}/api/events.mux`);
  const cards = [];
  const resolved = new Set();
  socket.addEventListener('message', ({ data }) => {
    const frame = JSON.parse(data);
    if (/^(question|approval)\/requested$/.test(frame.payload?.type)) cards.push(frame);
    if (frame.payload?.type === 'question/resolved') resolved.add(frame.payload.questionRpcId);
  });
  await once(socket, 'open');

  async function next() {
    const { rpcId, payload } = await until('a card', () => cards.shift());
    const { sessionId, approvalId, questions: [question] = [] } = payload;
    function answer(yes) {
      const value = question
        ? { answer: { answers: [{ id: question.id, selected: [question.options[+yes].label] }] } }
        : { approvalId, outcome: yes ? 'allowed-once' : 'rejected' };
      const result = { ok: true, value: { sessionId, ...value } };
      return fetch(`${host.url}/api/respond`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ type: 'client-response', rpcId, result }),
      });
    }
    const withdrawn = () => until('the card to go', () => resolved.has(rpcId));
    return { withdrawn, type: payload.type, text: question?.detail ?? payload.reason, answer };
  }

  /** Runs `/mcp <line>` and answers its card. Gives the command's result, and the card. */
  async function decide(line, yes) {
    const result = host.command(`/mcp ${line}`);
    const card = await next();
    await card.answer(yes);
    return { ...(await result), card };
  }
  return { next, decide, leave: () => socket.close() };
}
