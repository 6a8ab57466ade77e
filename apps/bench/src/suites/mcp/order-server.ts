// A server whose one tool answers at once, so that nothing hides the proxy's cost.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const server = new McpServer({ name: 'orders', version: '1.0.0' });
server.registerTool(
  'lookup_order',
  { description: 'Finds an order.', inputSchema: z.object({ orderId: z.string() }) },
  ({ orderId }) => {
    const order = { orderId, status: 'shipped', total: 129.5, note: 'Leave it at the door.' };
    return { content: [{ type: 'text', text: JSON.stringify(order) }] };
  },
);
await server.connect(new StdioServerTransport());
