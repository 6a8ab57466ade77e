import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { wrapAgent } from '../../packages/gate-adapter-ai-sdk/src/index.ts';
import { createModel } from '../../packages/gate-adapter-ai-sdk/src/test-support/scripted-model.ts';
import { AGENT_FACTORIES } from '../../packages/gate-adapter-langchain/src/test-support/agents.ts';
import { createDriver } from '../../packages/gate-adapter-langchain/src/test-support/driver.ts';
import { ToolPins } from '../../packages/gate-adapter-mcp/src/tools/tool-pins.ts';
import { driver as openaiDriver } from '../../packages/gate-adapter-openai/src/test-support/driver.ts';
import { AuditLog, verifyExport } from '../../packages/gate-audit/src/index.ts';
import {
  HashedTokenStore,
  hashSecret,
} from '../../packages/gate-cli/src/commands/console/access/hashed-token-store.ts';
import { GateMonitor } from '../../packages/gate-core/src/index.ts';
import { ToolEnforcement } from '../../packages/gate-enforcement/src/index.ts';
import { ApprovalQueue } from '../../packages/gate-hitl/src/index.ts';
import {
  DATABASES,
  useStoreFixtures,
} from '../../packages/gate-store/src/test-support/store-fixture.ts';
import {
  ADAPTERS,
  createAgentSetup,
  createAiSdkDriver,
  createPolicy,
  createTurn,
  IDENTITY,
  MCP_SERVER,
  requireFromAdapter,
  UNTRUSTED_ADDRESS,
} from './scenario.ts';

const ROOT = join(import.meta.dirname, '../..');
const { createFixture } = useStoreFixtures();
const drivers = {
  'ai-sdk': createAiSdkDriver(ROOT, wrapAgent, createModel),
  langchain: createDriver(AGENT_FACTORIES.createAgent),
  openai: openaiDriver,
};

async function restoreFixture(kind) {
  const getPath = (extension) =>
    join(import.meta.dirname, 'fixtures', `${kind.toLowerCase()}.${extension}`);
  const state = JSON.parse(readFileSync(getPath('json'), 'utf8'), (_key, value) =>
    typeof value?.utf8 === 'string' ? new TextEncoder().encode(value.utf8) : value,
  );
  const fixture = await createFixture(kind);
  await fixture.advanceClock(state.createdAt - Date.now());
  if (kind === 'SQLite') copyFileSync(getPath('sqlite'), fixture.url);
  else await fixture.sql(readFileSync(getPath('sql'), 'utf8'));
  expect(await fixture.sql('select version from gate_head')).toEqual([{ version: 1 }]);
  const exportLines = readFileSync(getPath('jsonl'), 'utf8').trim().split('\n');
  const trustedKeys = [JSON.parse(exportLines.at(-1)).seal.key];
  return { fixture, state, exportLines, trustedKeys };
}

/** The frameworks' own state, as their durable checkpointer and session would have kept it. */
function restoreFrameworkStorage({ checkpoints, writes, sessionItems }) {
  const { BaseCheckpointSaver, MemorySaver } = requireFromAdapter(
    ROOT,
    'langchain',
    '@langchain/langgraph',
  );
  const { MemorySession } = requireFromAdapter(ROOT, 'openai', '@openai/agents');
  const rows = Object.assign(new MemorySaver(), { storage: checkpoints, writes });
  const checkpointer = new (class extends BaseCheckpointSaver {})();
  for (const name of ['getTuple', 'list', 'put', 'putWrites'])
    checkpointer[name] = rows[name].bind(rows);
  return new Map([
    ['checkpoints', checkpointer],
    [
      'thread-openai',
      new MemorySession({ sessionId: 'thread-openai', initialItems: sessionItems }),
    ],
  ]);
}

describe.each(DATABASES)('a %s store that release 1.0.0 wrote', (kind) => {
  it.each([
    ['without', undefined],
    ['with', 'ab'.repeat(32)],
  ])('migrates whole, %s a data key', async (_, dataKey) => {
    const { fixture, state, exportLines, trustedKeys } = await restoreFixture(kind);
    const [store] = await Promise.all([fixture.open({ dataKey }), fixture.open({ dataKey })]);
    const { directory } = fixture;
    const audit = new AuditLog({ store, directory });
    const approvalQueue = new ApprovalQueue({ store });
    const queue = approvalQueue.forTenant(IDENTITY.tenantId);
    const oldLog = { intact: true, records: 9, signedThrough: 9 };
    expect(await audit.verify({ trustedKeys })).toMatchObject(oldLog);
    expect(await verifyExport(exportLines, { trustedKeys, directory })).toMatchObject(oldLog);

    const requests = await queue.pending();
    expect(requests.map(({ agentId }) => agentId)).toEqual(ADAPTERS);
    const storage = restoreFrameworkStorage(state);
    for (const { id, agentId, runId } of requests) {
      const [driver, policy, turn] = [drivers[agentId], createPolicy(agentId), createTurn(agentId)];
      const executions = [];
      const agent = driver.createAgent(createAgentSetup(storage, executions));
      const secure = driver.wrapAgent(agent, policy, { approvalQueue, audit });
      await queue.approve(id, 'lead');
      expect(await driver.resume(agent, secure, runId, turn)).toMatchObject({ text: 'Done.' });
      expect(executions).toEqual(['refund']);

      // The barrier's total and the conversation's untrusted text both still count.
      const enforcement = new ToolEnforcement(new GateMonitor(policy), policy, { store });
      const decideCall = (toolName) =>
        enforcement.withRun(turn.identity, () =>
          enforcement.beforeCall(toolName, { text: UNTRUSTED_ADDRESS }),
        );
      await expect(decideCall('read_ticket')).rejects.toMatchObject({ stage: 'barriers' });
      await expect(decideCall('send')).rejects.toThrow('read_ticket');
    }

    const pins = new ToolPins(store, { ...createPolicy('proxy'), ...IDENTITY }, MCP_SERVER);
    const pinned = await pins.addPins([{ name: 'read', description: 'Changed.' }]);
    expect(pinned.get('read').description).toBe('Pinned.');
    const tokens = new HashedTokenStore(store, 'token');
    expect(await tokens.findToken(hashSecret(state.token))).toEqual({ approverId: 'lead' });

    expect(await store.log.search(IDENTITY)).toHaveLength(18);
    await store.erase(IDENTITY);
    expect(await store.log.search(IDENTITY)).toHaveLength(9);
    expect(await verifyExport(audit.export(), { trustedKeys, directory })).toMatchObject({
      intact: true,
      records: 19,
    });
  });

  it('is left at version 1 if a statement of the migration fails', async () => {
    const { fixture } = await restoreFixture(kind);
    await fixture.sql('create table gate_user_keys (id text)');
    await expect(fixture.open()).rejects.toThrow('gate_user_keys');
    await fixture.sql('drop table gate_user_keys');
    expect(await (await fixture.open()).countPending(IDENTITY.tenantId)).toBe(3);
  });
});
