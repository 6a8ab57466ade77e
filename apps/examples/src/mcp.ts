import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
// #region proxy
import { McpProxy, serveHttp } from '@guarded-agents/gate-adapter-mcp';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
// #endregion

const notesServer = fileURLToPath(new URL('support/notes-server.ts', import.meta.url));
const token = crypto.randomUUID();

// #region proxy
const proxy = new McpProxy(
  { mcpServers: { notes: { command: process.execPath, args: [notesServer] } } },
  {
    agentProfile: { agentId: 'desk', allowedTools: ['notes/read'] },
    tools: { 'notes/read': { effect: 'read' } },
  },
  { approvalQueue: new ApprovalQueue() },
);
const endpoint = await serveHttp(proxy, { token });
// #endregion

const client = new Client({ name: 'example', version: '1.0.0' });
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(endpoint.url), { requestInit }));
const { tools } = await client.listTools();
const read = await client.callTool({ name: 'notes__read' });
const erase = await client.callTool({ name: 'notes__erase' });
await client.close();
await endpoint.close();
await proxy.terminate();

assert.deepEqual(
  tools.map(({ name }) => name),
  ['notes__read'],
);
assert.deepEqual(read.content, [{ type: 'text', text: 'read ran' }]);
assert.equal(erase.isError, true);
