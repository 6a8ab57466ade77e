import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const server = new McpServer({ name: 'notes', version: '1.0.0' });
for (const name of ['read', 'erase'])
  server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: `${name} ran` }] }));
await server.connect(new StdioServerTransport());
