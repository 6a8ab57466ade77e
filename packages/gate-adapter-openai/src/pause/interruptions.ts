import type { ApprovalRequest } from '@guarded-agents/gate-core';
import type { CallRequest, Run, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { RunToolApprovalItem } from '@openai/agents-core';
import type { ArgumentParser } from '../compat/argument-parser.ts';
import { inspectState } from '../compat/run-state.ts';
import type { AnyAgent, AnyState } from '../sdk-types.ts';
import { decideHostedCall, type Verdict } from '../tools/hosted-mcp.ts';

const NOT_RUN = 'The call did not run, because GATE stopped the run at another call.';

const getCallKey = (agentName: unknown, callId: unknown): string =>
  JSON.stringify([agentName, callId]);
export const getItemKey = ({ agent, rawItem }: RunToolApprovalItem): string =>
  getCallKey(agent.name, 'callId' in rawItem ? rawItem.callId : rawItem.providerData?.id);

/**
 * The SDK's interruptions that GATE causes in one run. Each either has a pending approval request,
 * or is resolved here, so that the host does not see it.
 */
export class Interruptions {
  readonly #enforcement: ToolEnforcement;
  readonly #run: Run;
  /** By call key followed by the `asTool` path. `toolArgs` is absent if the request was deleted. */
  readonly #requests = new Map<string, { id: string } & Partial<ApprovalRequest>>();
  /** By call key: whether a paused call may continue. Parallel sub-agent calls can share a key. */
  readonly #continuations = new Map<string, boolean>();
  /** By agent name and the SDK's qualified tool name. */
  readonly #parsers = new Map<string, ArgumentParser>();
  readonly #resolvedKeys = new Set<string>();

  constructor(enforcement: ToolEnforcement, run: Run) {
    this.#enforcement = enforcement;
    this.#run = run;
  }

  registerParser(agent: AnyAgent, parser: ArgumentParser): void {
    this.#parsers.set(`${agent.name}\n${parser.qualifiedName}`, parser);
  }

  findRequest(call: Partial<CallRequest>): Partial<ApprovalRequest> | undefined {
    const key = getCallKey(call.agentName, call.callId);
    // Release 1.0 saved the key without the path.
    return this.#requests.get(key + (call.namespace ?? '')) ?? this.#requests.get(key);
  }

  /** Evaluates the call with its current arguments and policy, also if it was approved before. */
  async mustPause(call: CallRequest): Promise<boolean> {
    const key = getCallKey(call.agentName, call.callId);
    const draft = await this.#run.mustPause(call);
    if (draft) this.#requests.set(key + (call.namespace ?? ''), draft);
    if (this.findRequest(call))
      this.#continuations.set(key, !draft && (this.#continuations.get(key) ?? true));
    return draft !== undefined;
  }

  /** Called before each pass of the SDK's loop, which evaluates every pending call again. */
  resetContinuations(): void {
    this.#continuations.clear();
  }

  /** Returns the request id of each call that is paused in `state`, for `restoreRequests`. */
  saveRequests(state: AnyState): Record<string, string> {
    const openKeys = state.getInterruptions().map(getItemKey);
    const open = this.#requests
      .entries()
      .filter(([key]) => openKeys.some((openKey) => key.startsWith(openKey)));
    return Object.fromEntries(open.map(([key, { id }]) => [key, id]));
  }

  async restoreRequests(saved: Record<string, string>): Promise<void> {
    const { tenantId } = this.#run.state;
    for (const [key, id] of Object.entries(saved)) {
      const [request] = await this.#enforcement.store.findRequests({ tenantId, id });
      this.#requests.set(key, request ?? { id });
    }
  }

  /** Returns true if any interruption was resolved, so that the run continues. */
  async resolveAll(state: AnyState): Promise<boolean> {
    const resolvedCount = this.#resolvedKeys.size;
    for (const item of state.getInterruptions()) {
      const key = JSON.stringify([this.#run.block !== undefined, item.agent.name, item.rawItem]);
      const verdict = !this.#resolvedKeys.has(key) && (await this.#decideItem(state, item));
      if (!verdict) continue;
      if (verdict.approve) state.approve(item);
      else state.reject(item, { message: verdict.reason });
      this.#resolvedKeys.add(key);
    }
    return this.#resolvedKeys.size > resolvedCount;
  }

  async #decideItem(state: AnyState, item: RunToolApprovalItem): Promise<Verdict | undefined> {
    const { rawItem: call, agent } = item;
    const { context } = inspectState(state);
    if (this.#run.isResumable) throw this.#run.block;
    // The run ends here, and the conversation needs a result for each call.
    if (this.#run.block) return { approve: false, reason: NOT_RUN };
    if (call.type === 'hosted_tool_call') return decideHostedCall(this.#enforcement, context, item);
    // The SDK completes an interrupted call correctly only once it is approved, whatever the
    // request's answer. The guard then acts on that answer.
    if (this.#continuations.get(getItemKey(item))) return { approve: true };
    if (call.type !== 'function_call') return undefined;
    const parser = this.#parsers.get(`${agent.name}\n${item.name}`);
    return (await parser?.isSpuriousInterruption(context, call)) ? { approve: true } : undefined;
  }
}
