import {
  AdapterError,
  type AgentState,
  type GateConfig,
  type JsonObject,
} from '@guarded-agents/gate-core';
import { ResumeWorker, type ResumeWorkerOptions } from '../approvals/resume-worker.ts';
import type { ToolEnforcement } from '../tool-enforcement.ts';

/** What every wrapped agent has. An adapter adds `invoke`, `stream` and `resume`, with its framework's types. */
export interface SecureAgent {
  getState(resultOrError?: unknown): AgentState;
  terminate(): void | Promise<void>;
}

/** A tool as `gate init` reads it. */
export interface DescribedTool {
  readonly name: string;
  readonly description: string;
  /** JSON Schema. */
  readonly parameters: JsonObject;
  /** MCP's hints, such as `readOnlyHint`. */
  readonly annotations?: JsonObject;
  /** Set if the tool only passes work to another agent, whose own calls are guarded. */
  readonly kind?: 'handoff' | 'agent';
}

/** With the second signature, `Result` is inferred from the first of two overloads. */
interface Resumable<Result> {
  resume(runId: string): Promise<Result>;
  resume(...args: never): unknown;
}

export class BaseSecureAgent implements SecureAgent {
  readonly enforcement: ToolEnforcement;

  constructor(enforcement: ToolEnforcement) {
    this.enforcement = enforcement;
  }

  /**
   * The state of the run that returned or threw this. With no argument: the current run's, and
   * outside any run the default run.
   */
  getState(resultOrError?: unknown): AgentState {
    return resultOrError === undefined
      ? this.enforcement.state
      : this.enforcement.getStateByResult(resultOrError);
  }

  /** The ids of runs that were answered and not yet resumed. */
  resumable(): Promise<string[]> {
    return this.enforcement.resumable();
  }

  /**
   * Starts a worker that resumes each of this agent's paused runs once its requests are resolved.
   * Any number of workers may share a store. It keeps the process alive until `stop` or `terminate`.
   *
   * @param options - Callbacks for results and failures, and the worker's limits.
   * @throws ConfigError if an option is not valid.
   * @throws AdapterError if the agent has no `resume`, or was terminated.
   */
  startResumeWorker<Result>(
    this: BaseSecureAgent & Resumable<Result>,
    options: ResumeWorkerOptions<Result> = {},
  ): ResumeWorker<Result> {
    if (typeof this.resume !== 'function')
      throw new AdapterError('startResumeWorker needs `resume`, which this adapter does not have.');
    return new ResumeWorker(this.enforcement, (runId) => this.resume(runId), options);
  }

  /**
   * Replaces the policy from the next decision on, also in runs that have started.
   *
   * @param config - The new policy, with the same `agentId`, `tenantId` and `onEscalate`.
   * @returns False if `config` equals the policy in force.
   * @throws ConfigError, and changes nothing, if `config` is not valid for this agent.
   */
  setPolicy(config: GateConfig): boolean {
    return this.enforcement.setPolicy(config);
  }

  /** No guarded handler runs afterwards. */
  terminate(): Promise<void> {
    return this.enforcement.close();
  }
}
