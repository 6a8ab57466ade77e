import { randomUUID } from 'node:crypto';
import { Agent } from '@openai/agents';
import { afterEach, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { wrapAgent } from './index.ts';
import {
  createApprovals,
  createPolicy,
  createRecorder,
  MODES,
  resumeRun,
} from './test-support/fixtures.ts';
// Saved by version 1.0.0 of the adapter with @openai/agents 0.20.0.
import saved from './test-support/paused-run-1.0.json' with { type: 'json' };
import { createScriptedModel } from './test-support/scripts.ts';

afterEach(() => vi.useRealTimers());

it.each(MODES)(
  'resumes a run that version 1.0 paused, with the approved arguments (%s)',
  async (mode) => {
    vi.setSystemTime(saved.run.updatedAt);
    const { run, requests } = structuredClone(saved);
    const { ran, args, make } = createRecorder();
    const { queue, options } = createApprovals();
    const services = options();
    await services.store.commit({ runs: [run], requests });
    for (const { id } of requests) await queue.approve(id, 'approver');

    const model = createScriptedModel();
    const parameters = z.object({ key: z.string().default(randomUUID) });
    const child = new Agent({ name: 'child', model, tools: [make('refund', { parameters })] });
    const tools = [make('find'), make('pay', { parameters }), child.asTool({ toolName: 'ask' })];
    const policy = createPolicy(['*'], {
      onEscalate: 'pause',
      tools: { pay: { askWhen: 'always' }, refund: { askWhen: 'always' } },
    });
    const secure = wrapAgent(new Agent({ name: 'main', model, tools }), policy, services);

    expect((await resumeRun(mode, secure, run.runId)).finalOutput).toBe('done');
    expect(ran).toEqual(['pay', 'refund']);
    expect(args).toEqual(requests.map(({ toolArgs }) => toolArgs));
  },
);
