import {
  ConfigError,
  type ConfigIssue,
  type GateConfig,
  type GateMonitor,
  type JsonObject,
  type Policy,
  type Recorder,
  type Stage,
  type Store,
} from '@guarded-agents/gate-core';
import { computeFingerprint } from '@guarded-agents/gate-core/internal';
import { validateOptions, type EnforcementOptions } from '../options.ts';
import { emitWarning } from '../warning.ts';

const HISTORY_STAGES = ['contracts', 'flow'];

/** A policy and all that is derived from it. A decision uses exactly one. */
export interface PolicySnapshot {
  readonly monitor: GateMonitor;
  readonly policy: Policy;
  readonly recorder: Recorder | undefined;
  /** The stages that could allow too much if they missed part of a conversation. */
  readonly historyStages: readonly Stage[];
}

/** Holds the snapshot in force, and replaces it atomically. */
export class PolicyProvider {
  snapshot: PolicySnapshot;
  readonly #options: EnforcementOptions;
  /** By subject: what the agent's tools require of any policy. Each throws if it is not met. */
  readonly #requirements = new Map<string, (monitor: GateMonitor) => void>();
  /** Replaced monitors whose stages are still open. */
  readonly #replaced = new Set<GateMonitor>();

  constructor(monitor: GateMonitor, options: EnforcementOptions) {
    this.#options = options;
    this.snapshot = this.#createSnapshot(monitor);
  }

  /** Asserts a requirement on the policy in force, and on each that replaces it. */
  addRequirement(subject: string, assert: (monitor: GateMonitor) => void): void {
    assert(this.snapshot.monitor);
    this.#requirements.set(subject, assert);
  }

  /**
   * Replaces the policy, unless `config` equals it.
   *
   * @returns The audit record of the change.
   * @throws ConfigError, and changes nothing, if `config` is not valid for this agent.
   */
  replacePolicy(config: GateConfig, store: Store): JsonObject | undefined {
    const previous = this.snapshot;
    const monitor = previous.monitor.withPolicy(config);
    const { policy } = monitor;
    const issues = [
      ...validateFixedSettings(previous.policy, policy),
      ...validateOptions(monitor, this.#options),
      ...monitor.names.findDeclaredNearMisses(),
      ...this.#validateRequirements(monitor),
    ];
    const [previousPolicyHash, policyHash] = [previous.policy, policy].map(computeFingerprint);
    if (issues.length > 0 || policyHash === previousPolicyHash) {
      void closeStages(monitor);
      if (issues.length > 0) throw new ConfigError(issues);
      return undefined;
    }

    this.snapshot = this.#createSnapshot(monitor);
    this.#replaced.add(previous.monitor);
    // A check that has started may use its stage until its timeout.
    setTimeout(() => {
      if (this.#replaced.delete(previous.monitor)) void closeStages(previous.monitor);
    }, previous.policy.checkTimeoutSeconds * 1000).unref();
    const { tenantId, agentProfile } = policy;
    const { agentId } = agentProfile;
    return { type: 'policy', at: store.now(), tenantId, agentId, previousPolicyHash, policyHash };
  }

  async close(): Promise<void> {
    const monitors = [...this.#replaced, this.snapshot.monitor];
    this.#replaced.clear();
    await Promise.all(monitors.map(closeStages));
  }

  #createSnapshot(monitor: GateMonitor): PolicySnapshot {
    const { policy, stages } = monitor;
    const recorder = this.#options.audit?.createRecorder(policy);
    const historyStages = stages.filter(
      ({ name, memories }) => HISTORY_STAGES.includes(name) && memories,
    );
    return { monitor, policy, recorder, historyStages };
  }

  *#validateRequirements(monitor: GateMonitor): Generator<ConfigIssue> {
    for (const assert of this.#requirements.values()) {
      try {
        assert(monitor);
      } catch (error) {
        yield { path: [], message: (error as Error).message };
      }
    }
  }
}

/** The ids key stored state, and `onEscalate` decides how an adapter sets up its framework. */
function validateFixedSettings(previous: Policy, next: Policy): ConfigIssue[] {
  const settings = [
    [['agentProfile', 'agentId'], previous.agentProfile.agentId, next.agentProfile.agentId],
    [['tenantId'], previous.tenantId, next.tenantId],
    [['onEscalate'], previous.onEscalate, next.onEscalate],
  ] as const;
  return settings
    .filter(([, expected, received]) => expected !== received)
    .map(([path, expected, received]) => ({
      path,
      message: `This cannot change while the agent runs. Expected "${expected}"; received "${received}".`,
    }));
}

async function closeStages({ stages }: GateMonitor): Promise<void> {
  for (const stage of stages) {
    try {
      await stage.close?.();
    } catch (error) {
      emitWarning(`The ${stage.name} stage could not be closed.`, error);
    }
  }
}
