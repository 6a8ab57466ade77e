import { McpProxy } from '@guarded-agents/gate-adapter-mcp';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';

const ran: string[] = [];
const blocked: string[] = [];
const server = new McpServer({ name: 'records', version: '1.0.0' });
for (const name of ['search', 'erase']) {
  server.registerTool(name, {}, () => {
    ran.push(name);
    return { content: [] };
  });
}

async function main(): Promise<void> {
  const [toServer, atServer] = InMemoryTransport.createLinkedPair();
  const [atClient, toClient] = InMemoryTransport.createLinkedPair();
  const proxy = new McpProxy(
    { transport: () => toServer },
    {
      agentProfile: { agentId: 'support', allowedTools: ['search'] },
      tools: { search: { effect: 'read' } },
    },
  );
  const client = new Client({ name: 'host', version: '1.0.0' });
  void proxy.serve(toClient);
  await server.connect(atServer);
  await client.connect(atClient);
  for (const name of ['search', 'erase'])
    if ((await client.callTool({ name })).isError) blocked.push(name);
  await proxy.terminate();
  console.log(`ran: ${ran.join()}; blocked: ${blocked.join()}`);
}
void main();

// @ts-expect-error A policy needs a profile.
export const useInvalidPolicy = () => new McpProxy({ command: 'server' }, {});
