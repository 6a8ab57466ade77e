import { RunnableLambda } from '@langchain/core/runnables';
import { DynamicStructuredTool, tool } from '@langchain/core/tools';
import { MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import * as fc from 'fast-check';
import { createMiddleware, ToolMessage, toolRetryMiddleware } from 'langchain';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { pauseOf, ToolExecutionBlocked, wrapAgent } from './index.ts';
import { AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import { collectChunks, INPUT, createThreadConfig, createPolicy } from './test-support/tools.ts';

const schema = z.object({ id: z.number(), verdict: z.string().default('allow') });
const createFields = (name) => ({ name, description: name, schema });
const KINDS = {
  tool: (name, handler) => tool(handler, createFields(name)),
  dynamic: (name, func) => new DynamicStructuredTool({ ...createFields(name), func }),
  runnable: (name, handler) => RunnableLambda.from(handler).asTool(createFields(name)),
  generator: (name, handler) =>
    tool(async function* (args) {
      yield 'working';
      return handler(args);
    }, createFields(name)),
};
const createToolMiddleware = (name, wrapToolCall) => createMiddleware({ name, wrapToolCall });
const MIDDLEWARE = {
  retry: () => toolRetryMiddleware({ initialDelayMs: 0, jitter: false }),
  passing: () => createToolMiddleware('passing', (request, handler) => handler(request)),
  direct: () =>
    createToolMiddleware('direct', async ({ tool: given, toolCall }) => {
      const content = await given.invoke(toolCall);
      return typeof content === 'string'
        ? new ToolMessage({ content, tool_call_id: toolCall.id })
        : content;
    }),
  rewriting: () =>
    createToolMiddleware('rewriting', ({ toolCall, ...request }, handler) => {
      const args =
        toolCall.args.id % 5 === 0 ? { ...toolCall.args, verdict: 'block' } : toolCall.args;
      return handler({ ...request, toolCall: { ...toolCall, args } });
    }),
};

const pickKey = (choices) => fc.constantFrom(...Object.keys(choices));
const { agent: agents } = fc.letrec((tie) => ({
  agent: fc.record({
    shape: pickKey(AGENT_FACTORIES),
    middleware: fc.shuffledSubarray(Object.keys(MIDDLEWARE)),
    asSubgraph: fc.boolean(),
    turns: fc.array(fc.array(tie('call'), { minLength: 1, maxLength: 3 }), {
      minLength: 1,
      maxLength: 2,
    }),
  }),
  call: fc.record({
    kind: pickKey(KINDS),
    verdict: fc.constantFrom('allow', 'allow', 'allow', 'block', 'approve', 'reject'),
    inside: fc.oneof(
      { maxDepth: 2, depthIdentifier: 'tree' },
      fc.constant(undefined),
      fc.constant(undefined),
      fc.record({ agent: tie('agent') }),
      fc.record({ call: tie('call') }),
    ),
  }),
}));
const runs = fc.record({
  tree: agents,
  onBlock: fc.constantFrom('respond', 'respond', 'throw'),
  onEscalate: fc.constantFrom('wait', 'pause'),
  streamed: fc.boolean(),
});

function buildAgent(tree, onHandler, checkpointer) {
  let ids = 0;
  function buildTool({ kind, verdict, inside }) {
    const id = ++ids;
    const child = inside?.agent && buildSubAgent(inside.agent);
    const held = inside?.call && buildTool(inside.call);
    const made = KINDS[kind](`tool_${id}`, async (args) => {
      onHandler(args, inside === undefined);
      await (child?.invoke(INPUT) ?? held?.made.invoke(held.args));
      return 'ok';
    });
    return { made, args: { id, verdict } };
  }
  function buildSubAgent({ shape, middleware, asSubgraph, turns }, saver) {
    const planned = turns.map((turn) => turn.map(buildTool));
    const agent = AGENT_FACTORIES[shape]({
      model: createScriptedModel(
        ...planned.map((turn) => turn.map(({ made, args }) => createCall(made.name, args))),
      ),
      tools: planned.flat().map(({ made }) => made),
      middleware: middleware.map((name) => MIDDLEWARE[name]()),
      checkpointer: asSubgraph ? undefined : saver,
    });
    if (!asSubgraph) return agent;
    const graph = new StateGraph(MessagesAnnotation).addNode('inner', agent.graph ?? agent);
    return graph.addEdge(START, 'inner').compile({ checkpointer: saver });
  }
  return buildSubAgent(tree, checkpointer);
}

const RULES = {
  'tool_*': {
    args: { verdict: { enum: ['allow', 'approve', 'reject'] } },
    askWhen: { verdict: { enum: ['approve', 'reject'] } },
  },
};

it('runs no handler without an allow, and none twice, in random trees of agents, tools and middleware', async () => {
  const seen = { handlers: 0, refusals: 0, pauses: 0 };
  const property = fc.property(runs, async ({ tree, streamed, ...settings }) => {
    const [allowed, executions, faults] = [new Set(), new Set(), []];
    const onHandler = ({ id, verdict }, isLeaf) => {
      if (!allowed.has(id) || !['allow', 'approve'].includes(verdict))
        faults.push(`${id} executions unallowed`);
      // A handler that a pause interrupted starts again, as LangGraph has it.
      if (executions.has(id) && (isLeaf || settings.onEscalate === 'wait'))
        faults.push(`${id} executions twice`);
      executions.add(id);
    };
    const approvalQueue = new ApprovalQueue({ store: memoryStore() });
    const answer = (id, { verdict }) => approvalQueue[verdict](id, 'finance-lead');
    const onDecision = ({ enforced, toolArgs, requestId }) => {
      if (enforced === 'allow' && allowed.has(toolArgs.id))
        faults.push(`${toolArgs.id} was admitted twice`);
      if (enforced === 'allow') allowed.add(toolArgs.id);
      if (enforced === 'block') seen.refusals++;
      if (enforced === 'escalate' && settings.onEscalate === 'wait')
        return answer(requestId, toolArgs);
    };
    const agent = buildAgent(tree, onHandler, new MemorySaver());
    const secure = wrapAgent(agent, createPolicy({ ...settings, tools: RULES }), {
      approvalQueue,
      onDecision,
    });

    try {
      let result = await secure[streamed ? 'stream' : 'invoke'](INPUT, createThreadConfig());
      if (streamed) await collectChunks(result);
      for (let pause = pauseOf(result); pause; pause = pauseOf(result)) {
        seen.pauses++;
        expect(pause.requests).not.toEqual([]);
        for (const { id, toolArgs } of pause.requests) await answer(id, toolArgs);
        result = await secure.resume(pause.runId);
      }
      expect(executions).toEqual(allowed);
    } catch (error) {
      if (!(error instanceof ToolExecutionBlocked) || settings.onBlock !== 'throw') throw error;
    }
    const { messages } = (await agent.getState(createThreadConfig())).values;
    const answered = messages.flatMap((message) => message.tool_call_id ?? []);
    expect(answered).toEqual(
      messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id),
    );
    expect(faults).toEqual([]);
    seen.handlers += executions.size;
  });
  await fc.assert(property, { seed: 20270105, numRuns: 100, endOnFailure: true });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});
