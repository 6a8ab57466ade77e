import { setImmediate } from 'node:timers/promises';
import {
  GateMonitor,
  memoryStore,
  type Decision,
  type DecisionEvent,
  type Finding,
  type GateConfig,
  type GatePlugin,
  type Notes,
} from '@guarded-agents/gate-core';
import {
  ToolEnforcement,
  type AdmittedCall,
  type CallRequest,
  type DescribedTool,
  type Run,
} from '@guarded-agents/gate-enforcement';
import { addOperationDefaults, ToolCatalog } from './tool-catalog.ts';
import type { CallStep, Trace } from './trace.ts';

export interface ReplayOptions {
  readonly plugins?: readonly GatePlugin[];
  /** The agent's tools, which give calls their policy names and schema defaults. */
  readonly tools?: readonly DescribedTool[];
  /** Leave out the instructions and the user's messages, which a proxy never sees. */
  readonly withoutPrompts?: boolean;
  /** Ends a replay, even in the middle of a trace. */
  readonly signal?: AbortSignal;
}

/** What the policy would have done with one recorded call. */
export interface StepDecision {
  /** Its index in the trace's `steps`. */
  readonly step: number;
  readonly tool: string;
  readonly decision: Decision;
  /** `postcondition` if the call would have run, and its result been withheld. */
  readonly stage?: string;
  readonly rule?: string;
  readonly reason?: string;
  readonly findings: readonly Finding[];
  readonly notes?: Notes;
}

// Replaces a missing output, so that the call still counts as having returned untrusted text.
const UNRECORDED_OUTPUT = '(not recorded)';
const REFUSAL_PREFIX = 'GATE refused the call to ';
// A replay does no I/O, so it must yield to the event loop for SIGINT to be handled.
const STEPS_PER_YIELD = 100;

/**
 * Runs traces through an enforcement, one at a time. It is in shadow mode, so that a refused call
 * counts as having run, as it did when it was recorded.
 */
export class Replayer {
  readonly #enforcement: ToolEnforcement;
  readonly #catalog: ToolCatalog;
  readonly #withoutPrompts: boolean;
  readonly #signal: AbortSignal | undefined;
  #lastEvent: DecisionEvent | undefined;
  #traceCount = 0;
  #stepCount = 0;

  constructor(
    config: GateConfig,
    { plugins, tools, withoutPrompts = false, signal }: ReplayOptions = {},
  ) {
    const shadow: GateConfig = { ...addOperationDefaults(config), mode: 'shadow' };
    this.#withoutPrompts = withoutPrompts;
    this.#signal = signal;
    this.#enforcement = new ToolEnforcement(new GateMonitor(shadow, { plugins }), shadow, {
      store: memoryStore(),
      onDecision: (event) => (this.#lastEvent = event),
    });
    this.#catalog = new ToolCatalog(this.#enforcement.policy, tools);
    // A wrapped agent declares its tools, so that none is mistaken for a misspelling of another.
    this.#enforcement.monitor.names.declareNames(this.#catalog.names);
  }

  /** The decision on each call. Wait for one trace before giving the next. */
  async replay({ system, prompt, steps, run: recorded }: Trace): Promise<StepDecision[]> {
    // Traces carry no times, so each has a tenant of its own, and no total carries over.
    if (recorded?.tenantId) await this.#enforcement.store.erase({ tenantId: recorded.tenantId });
    const identity = {
      tenantId: `trace-${this.#traceCount++}`,
      userId: 'replay',
      conversationId: 'replay',
      ...recorded,
    };
    let run = this.#enforcement.startRun(identity);
    const requests = steps.map((step) =>
      'user' in step ? undefined : this.#catalog.toCallRequest(step),
    );
    this.#enforcement.monitor.names.declareNames([
      ...new Set(requests.flatMap((request) => request?.toolName ?? [])),
    ]);
    const addMessage = (role: 'user' | 'instructions', text?: string | null): void => {
      if (text && !this.#withoutPrompts) run.read([{ role, text }]);
    };
    // Behind the proxy, a run has read untrusted text before its first call.
    if (this.#withoutPrompts)
      run.read([
        { role: 'outsider', origin: 'the chat, which a proxy does not see', text: '(unseen)' },
      ]);
    const decisions: StepDecision[] = [];
    let running: { call: AdmittedCall; step: CallStep; stepDecision: StepDecision }[] = [];
    const endTurn = async (): Promise<void> => {
      for (const { call, step, stepDecision } of running)
        decisions.push(await this.#completeCall(call, step, stepDecision));
      running = [];
    };

    try {
      addMessage('instructions', system);
      addMessage('user', prompt);
      for (const [index, step] of steps.entries()) {
        if (++this.#stepCount % STEPS_PER_YIELD === 0) await setImmediate();
        this.#signal?.throwIfAborted();
        if ('user' in step || step.turn == null || step.turn !== running[0]?.step.turn)
          await endTurn();
        if ('user' in step) {
          if (!this.#withoutPrompts) {
            await run.finish();
            run = this.#enforcement.startRun(identity);
          }
          addMessage('user', step.user);
        } else {
          const call = await this.#admitCall(run, requests[index] as CallRequest);
          running.push({
            call,
            step,
            stepDecision: this.#getStepDecision(index, call.action.toolName),
          });
        }
      }
      await endTurn();
      return decisions;
    } finally {
      await run.finish();
    }
  }

  close(): Promise<void> {
    return this.#enforcement.close();
  }

  async #admitCall(run: Run, request: CallRequest): Promise<AdmittedCall> {
    this.#lastEvent = undefined;
    const outcome = await run.decide(request);
    if (outcome.type === 'admitted') return outcome.call;
    throw outcome.type === 'refused' ? outcome.error : new TypeError('A replayed call paused.');
  }

  async #completeCall(
    call: AdmittedCall,
    step: CallStep,
    stepDecision: StepDecision,
  ): Promise<StepDecision> {
    const { output = UNRECORDED_OUTPUT, error } = step;
    const wasRefused = stepDecision.decision !== 'allow';
    this.#lastEvent = undefined;
    // A call that was refused in the recorded run too never had a result.
    const recorded: unknown = error || output;
    if (wasRefused && typeof recorded === 'string' && recorded.startsWith(REFUSAL_PREFIX))
      await call.finish(undefined, { failed: true, checked: true });
    else if (error)
      await call.fail(output === UNRECORDED_OUTPUT || !output ? error : [error, output]);
    else await call.finish(output, { untrusted: wasRefused });
    return this.#lastEvent && !wasRefused
      ? this.#getStepDecision(stepDecision.step, stepDecision.tool)
      : stepDecision;
  }

  #getStepDecision(step: number, tool: string): StepDecision {
    if (!this.#lastEvent) throw new TypeError(`No decision on "${tool}" was reported.`);
    const { decision, stage, rule, reason, findings, notes } = this.#lastEvent;
    return { step, tool, decision, stage, rule, reason, findings, notes };
  }
}
