import type { GateConfig, RunIdentity } from '@guarded-agents/gate-core';
import type { BaseSecureAgent, EnforcementOptions } from '@guarded-agents/gate-enforcement';
import type { Script } from './script.ts';

export interface RunOptions {
  readonly signal?: AbortSignal;
  readonly run?: RunIdentity;
}

/** The two ways to run an agent. Each gives the framework's result, or its stream of events. */
export interface Runner {
  invoke(options?: RunOptions): Promise<unknown>;
  stream(options?: RunOptions): Promise<AsyncIterable<unknown>>;
}

export interface GuardedRunner extends Runner {
  readonly secure: Pick<BaseSecureAgent, 'getState' | 'terminate'>;
  resume(runId: string): Promise<unknown>;
}

/** One framework's agent on a model that answers at once, and does none of a test double's copying. */
export interface Framework {
  readonly name: string;
  bare(script: Script): Runner;
  guarded(script: Script, policy: GateConfig, options?: EnforcementOptions): GuardedRunner;
  /** The framework's built-in approval mechanism, configured so that no call needs approval. */
  readonly peer?: { readonly name: string; create(script: Script): Runner };
}

export const RUN_MODES = {
  invoke: (runner: Runner, options?: RunOptions): Promise<unknown> => runner.invoke(options),
  stream: async (runner: Runner, options?: RunOptions): Promise<void> => {
    for await (const _event of await runner.stream(options));
  },
};
