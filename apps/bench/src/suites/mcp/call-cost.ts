import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { GateConfig } from '@guarded-agents/gate-core';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { compareTimings, type Operation, type Row } from '../../harness/index.ts';

const POLICY: GateConfig = {
  agentProfile: { agentId: 'support', allowedTools: ['lookup_order'] },
  tools: {
    lookup_order: {
      effect: 'read',
      trust: ['orderId', 'status'],
      args: { orderId: { type: 'string', maxLength: 20 } },
    },
  },
};

const resolveProgram = (specifier: string): string[] => [
  fileURLToPath(import.meta.resolve(specifier)),
];

/** One call of the official client, over standard input and output, through each kind of proxy. */
export async function measureCallCost(): Promise<Row[]> {
  const directory = await mkdtemp(join(tmpdir(), 'gate-bench-mcp-'));
  const policy = join(directory, 'policy.json');
  await writeFile(policy, JSON.stringify(POLICY));
  const server = [process.execPath, ...resolveProgram('./order-server.ts')];
  const clients: Client[] = [];

  const connectClient = async (args: string[], isGuarded: boolean): Promise<Operation> => {
    const client = new Client({ name: 'bench', version: '1.0.0' });
    clients.push(client);
    const env = { XDG_STATE_HOME: directory };
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    await client.listTools();
    const lookUpOrder = (orderId: string) =>
      client.callTool({ name: 'lookup_order', arguments: { orderId } });
    assert.equal((await lookUpOrder('9'.repeat(21))).isError === true, isGuarded);
    let count = 0;
    return async () => assert.ok(!(await lookUpOrder(`A-${++count}`)).isError);
  };

  try {
    const gate = [
      ...resolveProgram('@guarded-agents/gate-cli/bin'),
      'mcp',
      '--policy',
      policy,
      '--',
    ];
    const times = await compareTimings(
      {
        direct: await connectClient(server.slice(1), false),
        relay: await connectClient([...resolveProgram('./relay.ts'), ...server], false),
        memory: await connectClient(
          [...resolveProgram('./memory-proxy.ts'), policy, ...server],
          true,
        ),
        durable: await connectClient([...gate, ...server], true),
      },
      // Each of the processes has its own compiler to warm.
      { rounds: 101, batchMs: 25, warmUpMs: 4000 },
    );
    const baseline = { name: 'a relay that does nothing', value: times.relay };
    return [
      {
        feature: 'A call through the proxy, in-memory store',
        interface: 'McpProxy',
        value: times.memory,
        baseline,
        limit: { atMost: 1.25 },
      },
      {
        feature: 'A call through the proxy, SQLite and the audit log',
        interface: 'gate mcp',
        value: times.durable,
        baseline,
      },
      { feature: 'A call with no proxy', interface: 'callTool', value: times.direct, baseline },
    ];
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    await rm(directory, { recursive: true });
  }
}
