import { isAbsolute } from 'node:path';
import type { RequestDraft } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  stringifyResult,
  toPrintable,
} from '@guarded-agents/gate-core/internal';
import {
  listEmergencyStops,
  refusalMessage,
  type Authorization,
  type CallRequest,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import { coversScope } from '@guarded-agents/gate-enforcement/internal';
import { createPromptItem } from './clients/prompt-items.ts';
import { CANONICAL_TOOL_NAMES } from './clients/tool-mapping.ts';
import type { Denial, EventType, HookClient, HookInput, HookOutput } from './hook-client.ts';
import { getOptionalString, getString } from './hook-input.ts';
import { OpenCalls, type OpenCall } from './open-calls.ts';
import { addScheduledPrompt, isScheduledPrompt } from './scheduled-prompts.ts';

const UNSEEN_CONTEXT = {
  role: 'unknown',
  origin: 'project instructions and other context that the client loads without a hook',
} as const;
const CLIENT_APPROVAL_NOTE = "Approved at the client's permission prompt.";
// A request is replaced once if the call has gained a finding since it was created.
const MAX_CLIENT_APPROVALS = 2;
// A result may wait for the client's own permission prompt, a long build or a sub-agent.
const LEASE_SECONDS = 86_400;

export interface HookOptions {
  /** Whose calls these are. It is also recorded as the approver of the client's own question. */
  readonly userId?: string;
  /** Sends every escalation to the queue, for a client that has no user to ask. */
  readonly queueOnly?: boolean;
  /** Formats the command that approves a queued request. Only the user is shown it. */
  readonly formatApproveCommand?: (request: RequestDraft) => string;
}

/** Handles one event of one client session, which is one conversation. */
export class HookSession {
  readonly #enforcement: ToolEnforcement;
  readonly #client: HookClient;
  readonly #input: HookInput;
  readonly #options: HookOptions;
  readonly #identity: { tenantId: string; userId?: string; conversationId: string };
  readonly #openCalls: OpenCalls;

  constructor(
    enforcement: ToolEnforcement,
    client: HookClient,
    input: HookInput,
    options: HookOptions,
  ) {
    const { tenantId, agentProfile } = enforcement.policy;
    const owner = { tenantId, userId: options.userId };
    const conversationId = getString(input, 'session_id');
    this.#enforcement = enforcement;
    this.#client = client;
    this.#input = input;
    this.#options = options;
    this.#identity = { ...owner, conversationId };
    this.#openCalls = new OpenCalls(enforcement.store, owner, agentProfile.agentId, conversationId);
  }

  async handleEvent(type: EventType): Promise<HookOutput> {
    if (type === 'call') return this.#decideCall();
    if (type === 'result' || type === 'failure') {
      const reason = await this.#checkResult();
      return reason === undefined ? {} : this.#client.formatDenial(type, { reason }, this.#input);
    }
    if (type === 'prompt') await this.#readPrompt();
    await this.#withdrawQuestions();
    return {};
  }

  async #readPrompt(): Promise<void> {
    const prompt = getString(this.#input, 'prompt');
    const items = (await isScheduledPrompt(this.#enforcement.store, this.#identity, prompt))
      ? [createPromptItem(prompt, false)]
      : this.#client.parsePrompt(this.#input);
    await this.#enforcement.readInput(this.#identity, items);
  }

  async #decideCall(): Promise<HookOutput> {
    const cwd = getString(this.#input, 'cwd');
    const call = this.#parseCall(cwd);
    const key = this.#computeCallKey();
    const scheduledPrompt = this.#client.getScheduledPrompt?.(this.#input);
    if (scheduledPrompt !== undefined)
      await addScheduledPrompt(this.#enforcement.store, this.#identity, scheduledPrompt);
    const authorization = await this.#authorizeCall(call);
    if (authorization.decision === 'block')
      return this.#denyCall({ reason: refusalMessage(authorization.error) });
    if (authorization.decision === 'allow') {
      await this.#openCalls.addCall({ key, executionId: authorization.executionId });
      // An explicit "allow" would skip the client's own permission rules.
      return {};
    }

    const { request, requestId, result } = authorization;
    const reasons = result.findings.map(({ reason }) => reason).join(' ');
    const question = toPrintable(`GATE: ${reasons}`);
    const questionOutput = this.#client.formatQuestion(question);
    if (questionOutput && (await this.#canAskUser(request))) {
      await this.#openCalls.addCall({ key, requestId, cwd, callDigest: computeFingerprint(call) });
      return questionOutput;
    }
    const command = this.#options.formatApproveCommand?.(request);
    return this.#denyCall({
      reason: `GATE held the call to "${call.toolName}", and it did not run. ${reasons} Tell the user that request ${requestId} needs approval. The same call can be made again once it is approved. Do not work around this.`,
      userMessage: command && `${question} To approve it, run: ${command}`,
    });
  }

  /** Returns the text that replaces the result, or `undefined` if the model may read it. */
  async #checkResult(): Promise<string | undefined> {
    const outcome = this.#client.parseOutcome(this.#input);
    const openCall = await this.#openCalls.takeCall(this.#computeCallKey());
    const executionId =
      openCall && 'executionId' in openCall
        ? openCall.executionId
        : await this.#admitExecutedCall(openCall);
    let reason = 'GATE withheld this result, because it had not allowed the call. Tell the user.';
    if (executionId !== undefined) {
      const completion = await this.#enforcement.completeCall(executionId, outcome);
      if (completion.decision === 'allow') return undefined;
      reason = refusalMessage(completion.error);
    }
    // The client cannot withhold an error, so the model reads it even now.
    if ('error' in outcome) {
      const text = stringifyResult(outcome.error) ?? '';
      const origin = "a tool's error that could not be withheld";
      await this.#enforcement.readInput(this.#identity, [{ role: 'outsider', text, origin }]);
      return undefined;
    }
    return reason;
  }

  /**
   * Admits a call that has run without an admission, and returns its execution id. A client reports
   * no answer to its question, so the result of the same call is the evidence of approval.
   */
  async #admitExecutedCall(
    question: Extract<OpenCall, { requestId: string }> | undefined,
  ): Promise<string | undefined> {
    const { approvalQueue } = this.#enforcement;
    const { tenantId, userId = 'user' } = this.#identity;
    const call = this.#parseCall(question?.cwd ?? getString(this.#input, 'cwd'));
    const isApproved = question?.callDigest === computeFingerprint(call);
    for (let approvalCount = 0; ; approvalCount++) {
      const authorization = await this.#authorizeCall(call);
      if (authorization.decision === 'allow') return authorization.executionId;
      if (authorization.decision === 'block') return undefined;
      const { request, requestId } = authorization;
      if (!isApproved || request.approvers.length > 0 || approvalCount === MAX_CLIENT_APPROVALS) {
        await this.#withdrawRequest(requestId);
        return undefined;
      }
      await approvalQueue?.forTenant(tenantId).approve(requestId, userId, CLIENT_APPROVAL_NOTE);
    }
  }

  async #authorizeCall(call: CallRequest): Promise<Authorization> {
    // Otherwise a rule for `search` would count as a misspelling of an MCP tool's `server/search`.
    this.#enforcement.monitor.names.declareNames(CANONICAL_TOOL_NAMES);
    await this.#enforcement.readInput(this.#identity, [UNSEEN_CONTEXT]);
    return this.#enforcement.authorizeCall(this.#identity, {
      ...call,
      leaseSeconds: LEASE_SECONDS,
    });
  }

  async #canAskUser({ approvers, agentId, tenantId, toolName }: RequestDraft): Promise<boolean> {
    if (this.#options.queueOnly || approvers.length > 0) return false;
    // A request can be older than a stop, and the client would run the call without an admission.
    const stops = await listEmergencyStops(this.#enforcement.store);
    return !stops.some((stop) => coversScope(stop, { agentId, tenantId, toolName }));
  }

  /** Cancels the requests of questions that the user declined, which no event reports. */
  async #withdrawQuestions(): Promise<void> {
    for (const call of await this.#openCalls.listCalls())
      if ('requestId' in call) await this.#withdrawRequest(call.requestId);
  }

  async #withdrawRequest(id: string): Promise<void> {
    const { store, approvalQueue } = this.#enforcement;
    const requests = await store.findRequests({ tenantId: this.#identity.tenantId, id });
    const pending = requests.filter(({ status }) => status === 'pending');
    if (pending.length > 0) await approvalQueue?.cancelRequests(pending, {});
  }

  #parseCall(cwd: string): CallRequest {
    const input = this.#input;
    if (!isAbsolute(cwd)) throw new TypeError(`"cwd" must be an absolute path; received "${cwd}".`);
    return {
      ...this.#client.parseCall(input, cwd),
      callId: getOptionalString(input, 'tool_use_id'),
      agentName: input.agent_id == null ? undefined : getOptionalString(input, 'agent_type'),
    };
  }

  /** Gemini CLI sends no call id, so there the arguments identify a call. */
  #computeCallKey(): string {
    const { agent_id, tool_name, tool_use_id, tool_input } = this.#input;
    return computeFingerprint([agent_id, tool_name, tool_use_id ?? tool_input]);
  }

  #denyCall(denial: Denial): HookOutput {
    return this.#client.formatDenial('call', denial, this.#input);
  }
}
