import { Agent, run, toolNamespace } from '@openai/agents';
import { functionCall } from '@openai/agents/testing';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { pauseOf, ToolExecutionBlocked, wrapAgent } from './index.ts';
import {
  createApprovals,
  createMcpServer,
  MODES,
  createPolicy,
  createRecorder,
  resumeRun,
  startRun,
} from './test-support/fixtures.ts';
import { createCall, createScriptedModel } from './test-support/scripts.ts';

interface Node {
  readonly tools: readonly {
    source: 'listed' | 'late' | 'mcp' | 'namespace';
    verdict: 'allow' | 'block' | 'approve' | 'reject';
  }[];
  readonly children: readonly { link: 'asTool' | 'byHand' | 'handoff'; node: Node }[];
}

const createTreeArbitrary = (depth: number): fc.Arbitrary<Node> =>
  fc.record({
    tools: fc.array(
      fc.record({
        source: fc.constantFrom('listed', 'late', 'mcp', 'namespace'),
        verdict: fc.constantFrom('allow', 'block', 'approve', 'reject'),
      }),
      { maxLength: 3 },
    ),
    children:
      depth === 0
        ? fc.constant([])
        : fc.array(
            fc.record({
              link: fc.constantFrom('asTool', 'byHand', 'handoff'),
              node: createTreeArbitrary(depth - 1),
            }),
            { maxLength: 2 },
          ),
  });

/** Each agent calls all its tools and sub-agents at once, and then takes its first handoff. */
function build(
  node: Node,
  id: string,
  recorder: ReturnType<typeof createRecorder>,
  late: (() => void)[],
  reached: string[],
): Agent {
  const agent = new Agent({ name: id });
  const calls = node.tools.map(({ source, verdict }, index) => {
    const name = `${verdict}_${id}_${index}`;
    const made = recorder.make(name);
    reached.push(name);
    if (source === 'listed') agent.tools.push(made);
    if (source === 'late') late.push(() => agent.tools.push(made));
    if (source === 'mcp')
      agent.mcpServers.push(createMcpServer(`server_${name}`, [name], recorder.record));
    if (source === 'namespace')
      agent.tools.push(
        ...toolNamespace({ name: `space_${name}`, description: name, tools: [made] }),
      );
    return functionCall(
      name,
      {},
      { callId: name, namespace: source === 'namespace' ? `space_${name}` : undefined },
    );
  });
  const handoffs: ReturnType<typeof createCall>[] = [];
  node.children.forEach(({ link, node: inner }, index) => {
    const name = `${id}x${index}`;
    const child = build(
      inner,
      name,
      recorder,
      late,
      link === 'handoff' && handoffs.length > 0 ? [] : reached,
    );
    if (link === 'handoff') {
      agent.handoffs.push(child);
      handoffs.push(createCall(`transfer_to_${name}`));
      return;
    }
    const execute = async () => (await run(child, 'go')).finalOutput;
    agent.tools.push(
      link === 'asTool'
        ? child.asTool({ toolName: `via_${name}` })
        : recorder.make(`via_${name}`, { execute }),
    );
    calls.push(createCall(`via_${name}`, { input: 'go' }));
  });
  agent.model = createScriptedModel(
    ...[calls, handoffs.slice(0, 1)].filter((turn) => turn.length > 0),
  );
  return agent;
}

it('runs no handler without an allow, and none twice, in random trees of agents', async () => {
  const asked = Object.fromEntries(
    ['approve_*', 'reject_*', '*/approve_*', '*/reject_*'].map((name) => [
      name,
      { askWhen: 'always' as const },
    ]),
  );
  const property = fc.property(
    createTreeArbitrary(2),
    fc.constantFrom(...MODES),
    fc.constantFrom('respond', 'throw'),
    fc.constantFrom('wait', 'pause'),
    async (tree, mode, onBlock, onEscalate) => {
      const recorder = createRecorder();
      const { queue, options } = createApprovals();
      const reached: string[] = [];
      const createSecureAgent = () => {
        const late: (() => void)[] = [];
        reached.length = 0;
        const rules = createPolicy(['*', '*/*'], { onBlock, onEscalate, tools: asked }, [
          'block_*',
        ]);
        const secure = wrapAgent(build(tree, 'a', recorder, late, reached), rules, options());
        for (const add of late) add();
        return secure;
      };
      const answerAll = async () => {
        for (const { id, toolName } of await queue.pending())
          await (toolName.includes('approve_')
            ? queue.approve(id, 'approver')
            : queue.reject(id, 'approver'));
      };
      const answerRequestsUntilDone = async (running: Promise<unknown>) => {
        const ending = running.catch((error: unknown) => error);
        const waitForTick = () => new Promise((resolve) => setImmediate(resolve, 'running'));
        do await answerAll();
        while ((await Promise.race([ending, waitForTick()])) === 'running');
        await answerAll();
        return ending;
      };

      let ending = await answerRequestsUntilDone(startRun(mode, createSecureAgent()));
      for (let pause = pauseOf(ending); pause; pause = pauseOf(ending))
        ending = await answerRequestsUntilDone(resumeRun(mode, createSecureAgent(), pause.runId));

      const permitted = reached.filter((name) => /^(allow|approve)_/.test(name));
      if (onBlock === 'throw' && permitted.length < reached.length) {
        expect(ending).toBeInstanceOf(ToolExecutionBlocked);
        expect(permitted).toEqual(expect.arrayContaining(recorder.ran));
        expect(new Set(recorder.ran).size).toBe(recorder.ran.length);
      } else {
        expect(ending).not.toBeInstanceOf(Error);
        expect(recorder.ran.toSorted()).toEqual(permitted.toSorted());
      }
    },
  );
  await fc.assert(property, { seed: 20270105, numRuns: 120, endOnFailure: true });
});
