import {
  GateTimeoutError,
  type Finding,
  type ToolArgs,
  type ToolExecutionBlocked,
} from '@guarded-agents/gate-core';
import { isPlainObject, isShadowed } from '@guarded-agents/gate-core/internal';
import {
  parseWithToolSchema,
  refusalMessage,
  type CallDecision,
  type CallRequest,
  type Run,
} from '@guarded-agents/gate-enforcement';
import type { ProxyContext } from '../connection/proxy-context.ts';
import type { Conversation } from '../connection/conversation.ts';
import { validateParameterHeaders } from '../protocol/headers.ts';
import type { Incoming } from '../protocol/incoming.ts';
import {
  createInvalidParamsError,
  getErrorMessage,
  NO_FIELDS,
  type Fields,
} from '../protocol/messages.ts';
import { findRoundedNumber } from '../protocol/json-numbers.ts';
import type { ContentOperation } from './content-operations.ts';
import { getPolicyName } from '../servers/server-spec.ts';
import { ServerFailure, type Upstream } from '../servers/upstream.ts';
import {
  completeWithError,
  completeWithResult,
  createErrorResult,
  screenError,
} from './call-completion.ts';
import type { DefinitionChange } from './definition-change.ts';
import { hasNamedArguments, findArgumentCaseMismatch } from './case-mismatch.ts';
import { Tasks } from './tasks.ts';
import type { ToolCatalog } from './tool-catalog.ts';

const SPENT_BUDGETS = ['maxSteps', 'maxCostUsd', 'phase'];

/** Authorizes, forwards and completes a client's tool calls, resource reads and prompt requests. */
export class ToolCalls {
  readonly tasks: Tasks;
  readonly #shared: ProxyContext;
  readonly #conversation: Conversation;
  readonly #open = new Set<Promise<unknown>>();
  readonly #reviewToolNames: () => Promise<void>;
  #count = 0;

  constructor(
    shared: ProxyContext,
    conversation: Conversation,
    reviewToolNames: () => Promise<void>,
  ) {
    this.#reviewToolNames = reviewToolNames;
    this.#shared = shared;
    this.#conversation = conversation;
    this.tasks = new Tasks(conversation);
  }

  async callTool(
    incoming: Incoming,
    catalog: ToolCatalog,
    name: string,
    capabilities: Fields,
  ): Promise<Fields> {
    try {
      return await this.#trackCall((run) =>
        this.#executeCall(run, incoming, catalog, name, capabilities),
      );
    } catch (error) {
      if (error instanceof ServerFailure || error instanceof GateTimeoutError)
        return createFailureResult(incoming, error.message);
      throw error;
    }
  }

  /** Reads a resource or gets a prompt. Their results have no `isError`, so a refusal is a JSON-RPC error. */
  readContent(
    incoming: Incoming,
    upstream: Upstream,
    operation: ContentOperation,
    params: Fields,
    capabilities: Fields,
  ): Promise<Fields> {
    const { _meta, ...toolArgs } = params;
    const toolName = getPolicyName(upstream.server, operation);
    return this.#trackCall(async (run) => {
      const decision = await this.#authorizeCall(run, incoming, capabilities, {
        toolName,
        toolArgs,
      });
      if (decision.type === 'refused') throw new Error(this.#formatRefusal(decision.error));
      const { call } = decision;
      let result: Fields;
      try {
        result = await call.enter(() =>
          upstream.forwardRequest(incoming, params, combineSignals(incoming.signal, run.signal)),
        );
      } catch (error) {
        const withheld = await screenError(call, error);
        throw withheld ? new Error(refusalMessage(withheld)) : error;
      }
      const withheld = await call.finish(result, { untrusted: true });
      if (withheld) throw new Error(refusalMessage(withheld));
      return result;
    });
  }

  /** Resolves once the outcome of each call is on record. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#open);
    await this.tasks.close();
  }

  async #trackCall(execute: (run: Run) => Promise<Fields>): Promise<Fields> {
    const executing = this.#conversation.withRun(execute);
    this.#open.add(executing);
    try {
      return await executing;
    } finally {
      this.#open.delete(executing);
    }
  }

  async #authorizeCall(
    run: Run,
    incoming: Incoming,
    capabilities: Fields,
    request: Pick<CallRequest, 'toolName' | 'toolArgs' | 'getAdapterFinding' | 'parseEdit'>,
  ): Promise<Exclude<CallDecision, { type: 'paused' }>> {
    const rounded = findRoundedNumber(request.toolArgs);
    if (rounded !== undefined)
      throw createInvalidParamsError(
        `GATE cannot evaluate the number ${rounded.slice(0, 100)} exactly, so the call did not run. Send it as a string if the tool accepts one.`,
      );
    // Clients reuse JSON-RPC ids, so the proxy numbers the calls itself.
    const callId = String(++this.#count);
    // A client whose stream has closed will retry, so the pending approval request is withdrawn.
    const signal = combineSignals(incoming.signal, incoming.disconnected);
    const unregisterCaller = this.#shared.escalations?.registerCaller(run, callId, {
      incoming,
      capabilities,
    });
    try {
      return await run.decide({ ...request, callId, signal });
    } finally {
      unregisterCaller?.();
    }
  }

  async #executeCall(
    run: Run,
    incoming: Incoming,
    catalog: ToolCatalog,
    name: string,
    capabilities: Fields,
  ): Promise<Fields> {
    const { enforcement } = this.#shared;
    const { upstream } = catalog;
    const { params } = incoming;
    const toolArgs = params.arguments ?? NO_FIELDS;
    // A server that made sense of a list or a string would run what no rule has seen.
    if (!isPlainObject(toolArgs)) throw createInvalidParamsError('"arguments" must be an object.');
    if (upstream.failure) throw upstream.failure;
    await catalog.ensureLoaded(name).catch(throwDefinitionFailure);
    if (incoming.parameterHeaders)
      validateParameterHeaders(incoming.parameterHeaders, catalog.getExposedSchema(name), toolArgs);
    await this.#reviewToolNames();

    let change: DefinitionChange | undefined;
    const toolName = getPolicyName(upstream.server, name);
    const getAdapterFinding = (evaluatedArgs: ToolArgs): Finding | undefined => {
      change = catalog.getChange(name);
      const caseMismatch = findArgumentCaseMismatch(evaluatedArgs, catalog.getSchema(name));
      const own = catalog.findNameCaseMismatch(name) ?? change?.finding;
      if (!caseMismatch || !hasNamedArguments(this.#shared, toolName)) return own;
      // A finding that is only reported must not replace one that is enforced.
      return isShadowed(enforcement.policy, caseMismatch.stage)
        ? (own ?? caseMismatch)
        : caseMismatch;
    };
    const decision = await this.#authorizeCall(run, incoming, capabilities, {
      toolName,
      toolArgs,
      getAdapterFinding,
      parseEdit: (edited) => parseWithToolSchema(catalog.getSchema(name), edited),
    });
    if (decision.type === 'refused')
      return createFailureResult(incoming, this.#formatRefusal(decision.error));

    const { call } = decision;
    let result: Fields;
    try {
      if (change && enforcement.policy.mode !== 'shadow') {
        await catalog.acceptChange(change);
        void incoming.peer.sendNotification(
          'notifications/tools/list_changed',
          undefined,
          incoming,
        );
      }
      const confirmDefinition = (): Promise<void> => this.#confirmDefinition(catalog, name);
      await confirmDefinition();
      const signal = combineSignals(incoming.signal, run.signal);
      result = await call.enter(() =>
        upstream.forwardRequest(
          incoming,
          { ...params, name, ...(call.edit && { arguments: call.edit.input }) },
          signal,
          confirmDefinition,
        ),
      );
      if (params.task !== undefined && isPlainObject(result.task))
        return await this.tasks.registerTask(upstream, call, result);
    } catch (error) {
      return completeWithError(call, error);
    }
    return completeWithResult(call, result);
  }

  /** A server may announce a change, or be replaced, between a call's decision and its sending. */
  async #confirmDefinition(catalog: ToolCatalog, name: string): Promise<void> {
    if (this.#shared.enforcement.policy.mode === 'shadow') return;
    await catalog.ensureLoaded(name).catch(throwDefinitionFailure);
    if (!catalog.getChange(name)) return;
    throw new ServerFailure(
      "The tool's definition has just changed, so the call did not run. Calling it again asks an approver to accept the change.",
    );
  }

  #formatRefusal(error: ToolExecutionBlocked): string {
    const message = refusalMessage(error);
    if (!SPENT_BUDGETS.includes(error.result.rule)) return message;
    return `${message} A new run starts after ${this.#shared.settings.idleSeconds} s without a call.`;
  }
}

const combineSignals = (first: AbortSignal, second: AbortSignal | undefined): AbortSignal =>
  second ? AbortSignal.any([first, second]) : first;

/** A client that asked for a task expects one or an error, and would not read a result. */
function createFailureResult({ params }: Incoming, reason: string): Fields {
  if (params.task !== undefined) throw new Error(reason);
  return createErrorResult(reason);
}

function throwDefinitionFailure(error: unknown): never {
  throw new ServerFailure(
    `GATE could not check the tool's definition, so the call did not run. ${getErrorMessage(error)}`,
  );
}
