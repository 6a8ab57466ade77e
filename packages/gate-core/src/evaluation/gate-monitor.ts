import { NameValidator } from '../policy/name-validator.ts';
import { parsePolicy } from '../policy/parse-policy.ts';
import type { GateConfig, Policy } from '../policy/policy.ts';
import { ToolEntries } from '../policy/tool-entries.ts';
import type { AgentState } from '../run/agent-state.ts';
import type { ToolAction } from '../run/tool-action.ts';
import type { CodeContracts } from '../stages/contracts/code-contract.ts';
import { isDeepEqual } from '../values/deep-equal.ts';
import { mapMaybeAsync, type MaybePromise } from '../values/maybe-promise.ts';
import { CheckEvaluation } from './check-evaluation.ts';
import { createStages } from './create-stages.ts';
import type { GatePlugin } from './plugin.ts';
import type { Stage, Totals } from './stage.ts';
import { planTool, type ToolPlan } from './tool-plan.ts';
import type { ValidationResult } from './validation-result.ts';

// A model can generate any number of tool names.
const MAX_PLANS = 100_000;

export interface MonitorOptions {
  readonly plugins?: readonly GatePlugin[];
  /** Contracts written in code, by tool name. */
  readonly contracts?: CodeContracts;
}

export interface ValidationOptions {
  readonly store?: Totals;
  /** The evaluation after an approval, which omits stages that set `deterministic: false`. */
  readonly approved?: boolean;
  /** Limits the evaluation to the stages with these names. */
  readonly stages?: readonly string[];
}

/** Decides calls and results. It holds no run's state, and changes none. */
export class GateMonitor {
  readonly policy: Policy;
  readonly tools: ToolEntries;
  /** The enabled stages, in order. */
  readonly stages: readonly Stage[];
  /** Checks the policy's names against those of the host's tools and agents. */
  readonly names: NameValidator;
  readonly #config: GateConfig;
  readonly #options: MonitorOptions;
  readonly #plans = new Map<string, ToolPlan>();

  /**
   * @param config - The policy.
   * @param options - Plug-ins, and contracts written in code.
   * @throws ConfigError if the policy or an option is not valid.
   */
  constructor(config: GateConfig, options: MonitorOptions = {}) {
    const { plugins = [], contracts = {} } = options;
    this.#config = config;
    this.#options = options;
    this.policy = parsePolicy(config, { plugins });
    this.tools = new ToolEntries(this.policy.tools);
    this.stages = createStages({ policy: this.policy, tools: this.tools }, plugins, contracts);
    this.names = new NameValidator(this.policy, Object.keys(contracts));
  }

  /** Whether `config` equals this monitor's policy. */
  usesPolicy(config: GateConfig): boolean {
    if (config === this.#config) return true;
    return isDeepEqual(parsePolicy(config, this.#options), this.policy);
  }

  /**
   * A monitor for another policy, with this one's plug-ins, contracts and declared names.
   *
   * @param config - The policy.
   * @throws ConfigError if `config` is not valid.
   */
  withPolicy(config: GateConfig): GateMonitor {
    const monitor = new GateMonitor(config, this.#options);
    monitor.names.copyDeclarations(this.names);
    return monitor;
  }

  /** This monitor, or one for the same policy that also has the given plug-ins and contracts. */
  withExtensions({ plugins = [], contracts }: MonitorOptions): GateMonitor {
    const { plugins: own = [], contracts: current } = this.#options;
    const all = [...new Set([...own, ...plugins])];
    if (all.length === own.length && (contracts === undefined || contracts === current))
      return this;
    const merged = { ...current };
    for (const [tool, contract] of Object.entries(contracts ?? {}))
      merged[tool] = [current?.[tool] ?? [], contract].flat();
    return new GateMonitor(this.#config, { plugins: all, contracts: merged });
  }

  /**
   * Evaluates a call.
   *
   * @param action - The call, with the arguments that its handler would receive.
   * @param state - The run's state, which is only read.
   * @returns The decision as it would be enforced without shadow mode. It is a promise only if a
   *   check is asynchronous.
   */
  validateAction(
    action: ToolAction,
    state: AgentState,
    options: ValidationOptions = {},
  ): MaybePromise<ValidationResult> {
    const { store, approved, stages } = options;
    let checks = this.#getPlan(action.toolName).before;
    if (approved) checks = checks.filter(({ isDeterministic }) => isDeterministic);
    if (stages) checks = checks.filter(({ stage }) => stages.includes(stage));
    const { checkTimeoutSeconds } = this.policy;
    return new CheckEvaluation(checks, action, state, store, checkTimeoutSeconds).runChecks();
  }

  /**
   * Evaluates a call's result.
   *
   * @param output - The result, one chunk of it, or the text of the handler's error.
   * @returns The decision. Any finding is a block, with the stage `postcondition`.
   */
  validateResult(
    action: ToolAction,
    output: unknown,
    state: AgentState,
  ): MaybePromise<ValidationResult> {
    const { after } = this.#getPlan(action.toolName);
    const { checkTimeoutSeconds } = this.policy;
    const evaluation = new CheckEvaluation(after, action, state, output, checkTimeoutSeconds);
    return mapMaybeAsync(evaluation.runChecks(), (result) =>
      result.decision === 'allow'
        ? result
        : { ...result, decision: 'block', stage: 'postcondition' },
    );
  }

  /** Whether a result of this tool can be withheld, so that none of it may be streamed unchecked. */
  hasResultChecks(toolName: string): boolean {
    return this.#getPlan(toolName).after.some((check) => !check.isShadowed);
  }

  /** The name of a stage that may return a promise for this tool. */
  findAsynchronousStage(toolName: string): string | undefined {
    return this.#getPlan(toolName).asynchronousStage;
  }

  #getPlan(toolName: string): ToolPlan {
    const cached = this.#plans.get(toolName);
    if (cached) return cached;
    if (this.#plans.size >= MAX_PLANS) this.#plans.clear();
    const plan = planTool(toolName, [this.names.createStage(), ...this.stages], this.policy);
    return this.#plans.getOrInsert(toolName, plan);
  }
}
