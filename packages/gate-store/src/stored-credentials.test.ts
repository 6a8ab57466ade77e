import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';

import { expect, it, onTestFinished, vi } from 'vitest';
import { openStore } from './index.ts';

const URL = 'postgres://app:hunter22@db.test/app';
const POLICY = {
  agentProfile: { agentId: 'ops', allowedTools: ['read_config', 'read_mail', 'connect'] },
  tools: {
    read_config: { effect: 'read', trust: 'all', private: ['url', 'password'] },
    read_mail: { effect: 'read' },
    connect: { effect: 'write', targets: ['url'] },
  },
};

it.each(['thread-1', undefined])(
  'stores no credential in gate_facts with conversationId %s',
  async (conversationId) => {
    const directory = mkdtempSync(join(tmpdir(), 'gate-store-'));
    const path = join(directory, 'gate.db');
    const store = await openStore(path);
    const database = new DatabaseSync(path, { readOnly: true });
    onTestFinished(async () => {
      database.close();
      await store.close();
      rmSync(directory, { recursive: true });
    });
    const readFacts = () => JSON.stringify(database.prepare('select * from gate_facts').all());
    const enforcement = new ToolEnforcement(new GateMonitor(POLICY), POLICY, { store });
    let callCount = 0;
    const callTool = async (toolName, toolArgs, handler) => {
      const call = await enforcement.beforeCall(toolName, toolArgs, {
        callId: `call-${callCount++}`,
      });
      return call.perform(handler, (error) => error);
    };

    const connect = vi.fn(() => 'ok');
    await enforcement.withRun(
      { conversationId, intent: 'Connect. The password: hunter23' },
      async () => {
        await callTool('read_config', {}, () => ({ url: URL, password: 'hunter24' }));
        await callTool('read_mail', {}, () => `Use ${URL.replace('22', '25')}`);
        await callTool('connect', { url: URL }, connect);
        await expect(
          callTool('connect', { url: URL.replace('22', '25') }, connect),
        ).rejects.toThrow();
        expect(readFacts()).not.toContain('hunter');
      },
    );
    expect(connect).toHaveBeenCalledOnce();
    expect(readFacts()).toContain('db.test');
    expect(readFacts()).not.toContain('hunter');
  },
);
