import { randomUUID } from 'node:crypto';
import { Agent, MemorySession, run, RunState } from '@openai/agents';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { pauseOf, wrapAgent } from './index.ts';
import {
  createApprovals,
  createMcpServer,
  MODES,
  createPolicy,
  createRecorder,
  resumeRun,
  startRun,
} from './test-support/fixtures.ts';
import { createCall, getReceivedResults, createScriptedModel } from './test-support/scripts.ts';

const PAUSE = { onEscalate: 'pause', tools: { pay: { askWhen: 'always' } } } as const;

describe.each(MODES)('pausing (%s)', (mode) => {
  it.each([false, true])(
    'surfaces a call two asTool levels down, and runs it once after a restart (children stream: %s)',
    async (streams) => {
      const { ran, make } = createRecorder();
      const { options, approve } = createApprovals();
      const model = createScriptedModel([createCall('find'), createCall('pay')]);
      const createSecureAgent = () => {
        let agent = new Agent({ name: 'inner', model, tools: [make('find'), make('pay')] });
        for (const name of ['middle', 'outer']) {
          const ask = agent.asTool({
            toolName: `via_${name}`,
            onStream: streams ? () => undefined : undefined,
          });
          agent = new Agent({
            name,
            model: createScriptedModel([createCall(ask.name, { input: 'go' })]),
            tools: [ask],
          });
        }
        return wrapAgent(agent, createPolicy(['*'], PAUSE), options());
      };
      const paused = await startRun(mode, createSecureAgent());
      expect([ran, pauseOf(paused)?.requests.map(({ toolName }) => toolName)]).toEqual([
        ['find'],
        ['pay'],
      ]);
      const early = await resumeRun(mode, createSecureAgent(), pauseOf(paused)!.runId);
      expect(pauseOf(early)).toEqual(pauseOf(paused));

      const secure = createSecureAgent();
      const result = await resumeRun(mode, secure, await approve(early));
      expect([ran, result.finalOutput, pauseOf(result)]).toEqual([
        ['find', 'pay'],
        'done',
        undefined,
      ]);
      expect(getReceivedResults(model)).toEqual({ 'call-find': 'find ran', 'call-pay': 'pay ran' });
      expect(secure.getState(result).toolHistory.map(({ outcome }) => outcome)).toEqual(
        Array(4).fill('succeeded'),
      );
    },
  );

  it('restores a call of a local MCP server, after a handoff, with a fresh context', async () => {
    const { ran, record } = createRecorder();
    const { options, approve } = createApprovals();
    const model = createScriptedModel([createCall('transfer_to_billing')], [createCall('pay')]);
    const rules = createPolicy(['bank/*'], {
      onEscalate: 'pause',
      tools: { 'bank/pay': { askWhen: 'always' } },
    });
    const createSecureAgent = () => {
      const billing = new Agent({
        name: 'billing',
        model,
        mcpServers: [createMcpServer('bank', ['pay'], record)],
      });
      return wrapAgent(new Agent({ name: 'main', model, handoffs: [billing] }), rules, options());
    };
    const runId = await approve(
      await startRun(mode, createSecureAgent(), { context: { live: new Map() } }),
    );
    const [secure, context] = [createSecureAgent(), { live: new Map([['a', 1]]) }];
    const result = await resumeRun(mode, secure, runId, { context });
    expect(result.runContext.context).toBe(context);
    expect([ran, secure.getState(result).stepCount]).toEqual([['pay'], 2]);
  });

  it('runs the very arguments that were shown, though a default differs on each parse', async () => {
    const { args, make } = createRecorder();
    const { options, approve } = createApprovals();
    const parameters = z.object({ key: z.string().default(randomUUID) });
    const createSecureAgent = () =>
      wrapAgent(
        new Agent({
          name: 'main',
          model: createScriptedModel([createCall('pay')]),
          tools: [make('pay', { parameters })],
        }),
        createPolicy(['pay'], PAUSE),
        options(),
      );
    const paused = await startRun(mode, createSecureAgent());
    await resumeRun(mode, createSecureAgent(), await approve(paused));
    expect(args).toEqual([pauseOf(paused)?.requests[0]?.toolArgs]);
  });

  it('gives a paused call a result when its sibling ends the run', async () => {
    const { ran, make } = createRecorder();
    const { options, queue } = createApprovals();
    const session = new MemorySession();
    const agent = new Agent({
      name: 'main',
      model: createScriptedModel([createCall('pay'), createCall('drop')]),
      tools: [make('pay'), make('drop')],
    });
    const secure = wrapAgent(
      agent,
      createPolicy(['pay'], { ...PAUSE, onBlock: 'throw' }),
      options(),
    );
    await expect(startRun(mode, secure, { session })).rejects.toMatchObject({ toolName: 'drop' });
    const results = (await session.getItems()).flatMap((item) =>
      item.type === 'function_call_result' ? [item.callId] : [],
    );
    expect([ran, results.toSorted(), await queue.pending()]).toEqual([
      [],
      ['call-drop', 'call-pay'],
      [],
    ]);
  });

  it('runs nothing when the SDK’s state is restored and approved outside GATE', async () => {
    const { ran, make } = createRecorder();
    const { options, queue } = createApprovals();
    const agent = new Agent({
      name: 'main',
      model: createScriptedModel([createCall('pay')]),
      tools: [make('pay')],
    });
    const paused = await startRun(mode, wrapAgent(agent, createPolicy(['pay'], PAUSE), options()));
    const state = await RunState.fromString(agent, paused.state.toString());
    state.approve(state.getInterruptions()[0]!);
    const running = run(agent, state).catch((error: unknown) => error);
    const second = await vi.waitUntil(async () => (await queue.pending())[1], 10_000);
    await queue.reject(second.id, 'approver');
    expect(await running).toMatchObject({ error: { stage: 'hitl' } });
    expect(ran).toEqual([]);
  });
});
