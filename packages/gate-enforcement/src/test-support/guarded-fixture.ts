import { GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { vi } from 'vitest';
import { installToolGuard, ToolEnforcement } from '../index.ts';

/** An enforcement with a real queue, and tools whose handlers only record their calls. */
export function createGuardedFixture({ profile = {}, ...policy } = {}, options = {}) {
  const config = {
    agentProfile: { agentId: 'support', allowedTools: ['*'], ...profile },
    enabledChecks: ['privilege', 'dfa', 'contracts', 'barriers'],
    ...policy,
  };
  const queue = new ApprovalQueue();
  const enforcement = new ToolEnforcement(
    new GateMonitor(config, { plugins: options.plugins, contracts: options.contracts }),
    config,
    { approvalQueue: queue, ...options },
  );
  const executions = [];
  const createTool = (name, { handler = () => 'done', ...guard } = {}) => {
    const execute = (...args): unknown => {
      executions.push([name, ...args]);
      return handler(...args);
    };
    return installToolGuard({ name, execute }, enforcement, guard).execute;
  };
  const waitForRequest = () =>
    vi.waitUntil(async () => (await queue.pending())[0], { interval: 2, timeout: 20_000 });
  return { enforcement, queue, executions, createTool, waitForRequest };
}

/** `ran`, or the stage and rule of the refusal. */
export async function getCallOutcome(call) {
  try {
    await (typeof call === 'function' ? call() : call);
    return 'ran';
  } catch (error) {
    if (!error.result) throw error;
    return `${error.stage}/${error.result.rule}`;
  }
}

/** A memory store that answers a turn of the event loop later, and that can be taken down. */
export function createRemoteStore() {
  const inner = memoryStore();
  const store = {
    synchronous: false,
    failure: undefined,
    now: () => inner.now(),
    watchRequests: (listener) => inner.watchRequests(listener),
  };
  for (const method of [
    'admit',
    'commit',
    'totals',
    'readConversation',
    'readConversations',
    'countPending',
    'findDocuments',
    'findRequests',
    'findRun',
    'listResumableRuns',
  ]) {
    store[method] = async (...args) => {
      await new Promise(setImmediate);
      if (store.failure === 'hangs') await new Promise(() => {});
      if (store.failure === 'fails') throw new Error('connection refused');
      return inner[method](...args);
    };
  }
  return store;
}
