import { AsyncLocalStorage } from 'node:async_hooks';
import {
  getCurrentScope,
  getEnforcement,
  getSharedGlobal,
  type Run,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import { assertUnclaimed } from '@guarded-agents/gate-enforcement/internal';
import type {
  AgentInputItem,
  protocol,
  RunContext,
  Runner,
  RunToolApprovalItem,
} from '@openai/agents-core';
import type { RunTranscript } from '../history/run-transcript.ts';
import type { AnyAgent, AnyResult } from '../sdk-types.ts';
import { getSharedMap } from '../shared-state.ts';
import type { ComputerBatch } from '../tools/computer.ts';
import type { GuardedRun } from './guarded-run.ts';

/** One `Runner.run` within a guarded run: the outermost, a sub-agent's, or one that host code starts. */
export interface Loop {
  /** Set on the outermost loop. */
  readonly root?: GuardedRun;
  /** The ids of the enclosing `asTool` calls. Set only if an interruption would reach the outermost loop. */
  readonly path?: string;
  /** `undefined` until the loop starts. */
  runner?: Runner;
  transcript?: RunTranscript;
  signal?: AbortSignal;
  /** The provider stores the history, under a `conversationId` or a `previousResponseId`. */
  isServerManaged?: boolean;
  /** The loop's agent has tools or handoffs. The input of one without, such as a guardrail, is not read. */
  affectsCalls?: boolean;
  /** The input of a nested loop, until the transcript has read it. */
  unreadInput?: string | AgentInputItem[];
  result?: AnyResult;
  /** The call of the latest `agent_tool_start` event. Built-in tools do not receive their call. */
  startedCall?: protocol.ToolCallItem;
  /** The call whose approval the SDK looked up last. */
  approvalCall?: RunToolApprovalItem['rawItem'];
  /** The refusal that replaces the transfer message of a refused handoff. */
  handoffRefusal?: string;
  batch?: ComputerBatch;
}

export const loops = getSharedGlobal('openai/2/loops', () => new AsyncLocalStorage<Loop>());

/** The runs that `invoke`, `stream` or `resume` started. */
export const guardedRuns = getSharedMap<Run, GuardedRun>('runs');

/** The enforcement under which the tools of a context were last listed. */
export const contextEnforcements = getSharedMap<RunContext, ToolEnforcement>('contexts');

const runEnforcements = getSharedMap<Run, ToolEnforcement>('enforcements');

/** Returns the current run of `enforcement`, and assigns agents that start within it to `enforcement`. */
export function getRun(enforcement: ToolEnforcement, run = enforcement.run): Run {
  runEnforcements.set(run, enforcement);
  return run;
}

/** Returns the enforcement of the enclosing run, or else the one that claimed `agent`. */
export function findEnforcement(agent: AnyAgent): ToolEnforcement | undefined {
  const owner = getEnforcement(agent);
  for (let scope = getCurrentScope(); scope; scope = scope.outer) {
    if (owner?.ownsRun(scope.run)) return owner;
    const enclosing = runEnforcements.get(scope.run);
    if (!enclosing) continue;
    scope.run.runFatalCheck(() => assertUnclaimed(agent, agent.name, enclosing));
    return enclosing;
  }
  return owner;
}

/** Whether an escalation in the current loop pauses the run. Otherwise it is awaited in process. */
export function canPause({ policy }: ToolEnforcement): boolean {
  return policy.onEscalate === 'pause' && loops.getStore()?.path !== undefined;
}
