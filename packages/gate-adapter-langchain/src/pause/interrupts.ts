import { AdapterError, type PausedRun, type RequestDraft } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { PausedRunIndex, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { Command, GraphInterrupt, isCommand, type StateSnapshot } from '@langchain/langgraph';
import { getThreadId, isObject } from '../compat/graph.ts';

const INTERRUPT_TYPE = 'gate_approval';
// LangGraph reads a resume value as a map by interrupt id only if every key has this format.
const INTERRUPT_ID = /^[0-9a-f]{32}$/;

/**
 * Creates the error that `interrupt()` throws, without taking an index among the task's resume
 * values. The approval is in the store, bound to its call, so no other call can consume it.
 */
export function createApprovalInterrupt(
  request: RequestDraft,
  threadId: string | undefined,
): Error {
  const { id: requestId, runId, toolName, toolArgs, reason } = request;
  const value = { type: INTERRUPT_TYPE, runId, threadId, requestId, toolName, toolArgs, reason };
  return new GraphInterrupt([{ id: requestId.replaceAll('-', ''), value }]);
}

const listInterrupts = ({ tasks }: StateSnapshot) => tasks.flatMap((task) => task.interrupts);

const isApproval = (value: unknown): value is { runId: string; threadId?: string } =>
  isObject(value) && value.type === INTERRUPT_TYPE;

/** Finds the run that is paused at the checkpoint `state`. */
export async function findPausedRun(
  { store, policy }: ToolEnforcement,
  state: StateSnapshot,
): Promise<PausedRun | undefined> {
  const threadId = getThreadId(state.config);
  for (const { value } of listInterrupts(state)) {
    // A copy of a thread has the interrupts of the original, but does not own their run.
    if (!isApproval(value) || (value.threadId ?? threadId) !== threadId) continue;
    const run = await store.findRun(policy.agentProfile.agentId, value.runId);
    if (run?.status === 'paused') return run;
  }
  return undefined;
}

/**
 * Removes from `input` the resume values that address GATE's interrupts in `state`. Only the queue
 * answers those, and LangGraph would give an unused value to the next `interrupt()` of a handler.
 */
export function removeApprovalAnswers(input: unknown, state: StateSnapshot): unknown {
  const interrupts = listInterrupts(state);
  const approvalIds = interrupts.filter(({ value }) => isApproval(value)).map(({ id }) => id);
  if (!isCommand(input) || approvalIds.length === 0) return input;
  const { update, goto = [] } = input;
  const entries = isPlainObject(input.resume) ? Object.entries(input.resume) : [];
  let resume = input.resume;
  if (entries.length > 0 && entries.every(([key]) => INTERRUPT_ID.test(key))) {
    const others = entries.filter(([id]) => !approvalIds.includes(id));
    resume = others.length > 0 ? Object.fromEntries(others) : undefined;
  } else if (approvalIds.length === interrupts.length) resume = undefined;
  const isEmpty = resume === undefined && !update && [goto].flat().length === 0;
  return isEmpty ? null : new Command({ update, goto, resume });
}

/**
 * Withdraws the run that is paused at a thread's latest checkpoint, before a new run replaces it.
 *
 * @param continuesCheckpoint - Whether the new run would continue the interrupted tasks.
 * @throws AdapterError if it would, since it would reset the counters and ignore a rejection.
 */
export async function withdrawPausedRun(
  enforcement: ToolEnforcement,
  state: StateSnapshot,
  continuesCheckpoint: boolean,
): Promise<void> {
  const { store, approvalQueue: queue } = enforcement;
  const paused = await findPausedRun(enforcement, state);
  if (!paused) return;
  if (continuesCheckpoint) {
    throw new AdapterError(
      `This thread is paused for an approval. Answer it in the queue, and call resume("${paused.runId}").`,
    );
  }
  if (queue) await new PausedRunIndex(store, queue, paused).withdrawRun(paused.runId);
}
