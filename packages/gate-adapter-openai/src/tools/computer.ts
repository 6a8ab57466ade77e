import { ToolExecutionBlocked } from '@guarded-agents/gate-core';
import type { AdmittedCall, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { Computer, protocol, RunContext } from '@openai/agents-core';
import { getPublicAgent } from '../compat/builds.ts';
import { loops, type Loop } from '../runs/run-context.ts';
import type { AnyAgent, ToolOfType } from '../sdk-types.ts';
import { requireAgentBuild } from './agent-tree.ts';
import { ToolGuard } from './tool-guard.ts';

type ComputerTool = ToolOfType<'computer'>;
type PerformAction = (method: string | symbol, handler: () => unknown) => Promise<unknown>;

/** One call of the computer tool. Its actions are decided together, before the first one runs. */
export interface ComputerBatch {
  readonly callId: string | undefined;
  readonly input: { actions: protocol.ComputerAction[] };
  /** The results of the tool's own `needsApproval`, one per action. */
  readonly hostAnswers: Promise<boolean>[];
  interrupts?: Promise<boolean>;
  decision?: AdmittedCall | ToolExecutionBlocked;
}

const ACTIONS = new Set<unknown>(
  'click doubleClick drag keypress move screenshot scroll type wait'.split(' '),
);

// The provider accepts only an image as this tool's result. This is one transparent pixel.
const BLANK_SCREEN =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=';

/** Returns the members to override on the runner's copy of a computer tool. */
export function guardComputer(
  tool: ComputerTool,
  enforcement: ToolEnforcement,
  agent: AnyAgent,
): Partial<ComputerTool> {
  const guard = new ToolGuard(enforcement, agent, 'computer');

  async function mustInterrupt(
    batch: ComputerBatch,
    context: RunContext,
    call: Loop['approvalCall'],
  ): Promise<boolean> {
    // The SDK calls `needsApproval` for all actions of a call in one tick.
    await Promise.resolve();
    if ((await Promise.all(batch.hostAnswers)).some(Boolean) || (await guard.mustInterrupt(batch)))
      return true;
    batch.decision = await guard.authorize(batch);
    if (!(batch.decision instanceof ToolExecutionBlocked)) return false;
    // A rejection is the SDK's only way to give the model the reason.
    const message = guard.formatRefusal(batch.decision);
    if (call?.type !== 'computer_call') return false;
    const { RunToolApprovalItem } = requireAgentBuild(agent).core;
    context.rejectTool(new RunToolApprovalItem(call, getPublicAgent(agent), tool.name), {
      message,
    });
    return true;
  }

  const performAction: PerformAction = async (method, handler) => {
    const batch = getStartedBatch(loops.getStore());
    // An approval given to the SDK skips `needsApproval`.
    const call = (batch.decision ??= await guard.authorize(batch));
    const isLast = method === 'screenshot';
    if (call instanceof ToolExecutionBlocked) return isLast ? BLANK_SCREEN : undefined;
    if (call.ended) throw new Error(`The computer call "${batch.callId}" has ended.`);
    try {
      const output = await call.enter(handler);
      const seenAs = `data:image/png;base64,${String(output)}`;
      return isLast && (await call.finish(output, { seenAs })) ? BLANK_SCREEN : output;
    } catch (error) {
      await call.fail(error);
      throw error;
    }
  };

  return {
    computer: guardComputerSource(tool.computer, performAction),
    needsApproval(context, action, callId) {
      const loop: Loop = loops.getStore() ?? {};
      if (loop.batch?.callId !== callId || loop.batch?.decision) abandonBatch(loop);
      const batch = (loop.batch ??= { callId, input: { actions: [] }, hostAnswers: [] });
      batch.input.actions.push(action);
      if (!guard.findRequest(callId))
        batch.hostAnswers.push(tool.needsApproval(context, action, callId));
      return (batch.interrupts ??= mustInterrupt(batch, context, loop.approvalCall));
    },
  };
}

/** Ends an admitted call that the SDK never ran, as after a declined safety check. */
export function abandonBatch(loop: Loop): void {
  const decision = loop.batch?.decision;
  loop.batch = undefined;
  if (decision && !(decision instanceof ToolExecutionBlocked))
    void decision.finish('The computer call was cancelled.', { failed: true, checked: true });
}

function getStartedBatch(loop: Loop | undefined): ComputerBatch {
  const call = loop?.startedCall;
  if (!loop || call?.type !== 'computer_call')
    throw new Error('A guarded computer acts only on a call from the model.');
  if (loop.batch?.callId !== call.callId || !loop.batch.decision) abandonBatch(loop);
  const actions = call.actions?.length ? call.actions : [call.action as protocol.ComputerAction];
  return (loop.batch ??= { callId: call.callId, input: { actions }, hostAnswers: [] });
}

/** @param source A computer, a factory function, or an object with `create` and `dispose`. */
function guardComputerSource(
  source: ComputerTool['computer'],
  performAction: PerformAction,
): typeof source {
  const originals = new WeakMap<Computer, Computer>();
  const createProxy = (computer: Computer): Computer => {
    const proxy = new Proxy(Object.create(null) as Computer, {
      has: (_, key) => key in computer,
      get(_, key) {
        const value: unknown = Reflect.get(computer, key);
        if (typeof value !== 'function') return value;
        if (!ACTIONS.has(key)) return value.bind(computer);
        return (...args: unknown[]) => performAction(key, () => value.apply(computer, args));
      },
    });
    originals.set(proxy, computer);
    return proxy;
  };
  if (typeof source === 'function') return async (args) => createProxy(await source(args));
  if ('screenshot' in source) return createProxy(source);
  return {
    create: async (args) => createProxy(await source.create(args)),
    dispose: (args) =>
      source.dispose?.({ ...args, computer: originals.get(args.computer) as Computer }),
  };
}
