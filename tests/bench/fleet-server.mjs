// Any number of MCP servers of 50 tools on one loopback port, cheap enough not to be what is timed.
// Each path is one server; those under /hung/ never answer. Prints its origin.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const tools = Array.from({ length: 50 }, (_, number) => ({
  name: number === 0 ? 'echo' : `search_records_${number}`,
  description: `Searches collection ${number} and returns the matching records, newest first. Use the cursor of an earlier answer to get the next page.`,
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'Words that a record must contain' },
      limit: { type: 'integer', minimum: 1, maximum: 100, description: 'Records on a page' },
      cursor: { type: 'string' },
    },
    required: ['query'],
  },
}));

const results = {
  initialize: {
    protocolVersion: '2025-11-25',
    capabilities: { tools: {}, resources: {}, prompts: {} },
    serverInfo: { name: 'fleet', version: '1.0.0' },
  },
  'tools/list': { tools },
  'tools/call': { content: [{ type: 'text', text: 'Echo: hi' }] },
  'resources/list': { resources: tools.map(({ name }) => ({ uri: `demo://${name}`, name })) },
  'prompts/list': { prompts: tools.map(({ name, description }) => ({ name, description })) },
};
const encoded = new Map(
  Object.entries(results).map(([key, value]) => [key, JSON.stringify(value)]),
);

const server = createServer(async (request, response) => {
  if (request.url.startsWith('/hung/')) return;
  if (request.method !== 'POST') return void response.writeHead(405).end();
  const { id, method } = await json(request);
  if (id === undefined) return void response.writeHead(202).end();
  response.setHeader('content-type', 'application/json');
  response.end(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${encoded.get(method)}}`);
});
server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
