// What `health` does, with the official TypeScript client: ORIGIN COUNT.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const [origin, count] = process.argv.slice(2);
await Promise.all(
  Array.from({ length: Number(count) }, async (_, number) => {
    const client = new Client({ name: 'bench', version: '1.0.0' });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${origin}/s${number}`)));
    const { tools } = await client.listTools();
    await client.close();
    console.log(`s${number} ok ${tools.length}`);
  }),
);
