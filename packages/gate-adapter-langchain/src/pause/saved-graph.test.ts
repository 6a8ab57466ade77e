import { randomUUID } from 'node:crypto';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { MemorySaver } from '@langchain/langgraph';
import { expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { wrapAgent } from '../index.ts';
import { AGENT_FACTORIES } from '../test-support/agents.ts';
import fixture from '../test-support/paused-run-1.0.0.json' with { type: 'json' };
import { createScriptedModel } from '../test-support/scripted-model.ts';
import { createPolicy, createRecorder } from '../test-support/tools.ts';

// Version 1.0.0 wrote the fixture: `note` had completed, and `pay` was paused with a random default.
it('resumes a run that version 1.0.0 paused', async () => {
  const { run, requests, tuple } = fixture;
  vi.setSystemTime(run.updatedAt);
  onTestFinished(() => void vi.useRealTimers());
  const [store, checkpointer] = [memoryStore(), new MemorySaver()];
  await store.commit({ runs: [run], requests });
  await checkpointer.put(
    { configurable: { thread_id: 'thread-1' } },
    tuple.checkpoint,
    tuple.metadata,
  );
  for (const [taskId, ...write] of tuple.pendingWrites)
    await checkpointer.putWrites(tuple.config, [write], taskId);

  const { executions, tool } = createRecorder();
  const schema = z.object({ key: z.string().default(randomUUID) });
  const model = createScriptedModel();
  const tools = ['pay', 'note'].map((name) => tool(name, undefined, { schema }));
  const approvalQueue = new ApprovalQueue({ store });
  const secure = wrapAgent(
    AGENT_FACTORIES.createReactAgent({ model, tools, checkpointer }),
    createPolicy({
      agentProfile: { agentId: run.agentId },
      onEscalate: 'pause',
      tools: { pay: { askWhen: 'always' } },
    }),
    { approvalQueue },
  );
  await approvalQueue.approve(requests[0].id, 'finance-lead');
  await secure.resume(run.runId);
  expect(executions).toEqual([['pay', requests[0].toolArgs]]);
  expect(model.received).toEqual(['pay result', 'note result']);
});
