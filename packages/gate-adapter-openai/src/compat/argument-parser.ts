import type { ApprovalRequest, JsonObject } from '@guarded-agents/gate-core';
import {
  assertMatchesSchema,
  isDeepEqual,
  isPlainObject,
  parseJsonOrUndefined,
  toJson,
} from '@guarded-agents/gate-core/internal';
import { marshalToolArgs } from '@guarded-agents/gate-enforcement';
import type { protocol, RunContext } from '@openai/agents-core';
import type { FunctionToolPreparedInput as PreparedInput } from '@openai/agents-core/utils/internal';
import type { AnyFunctionTool } from '../sdk-types.ts';
import type { Build } from './builds.ts';

/** The arguments of one call, as JSON text. */
interface RawCall {
  readonly context: RunContext;
  readonly callId: string | undefined;
  readonly input: string;
  /** The call's approval request, if it paused before. */
  readonly request: Partial<ApprovalRequest> | undefined;
}

/**
 * Parses a call's arguments once with the SDK's internal parser, so that a generated default has
 * the same value for the tool's `needsApproval`, the stages and the handler.
 */
export class ArgumentParser {
  /** The SDK's name for the tool in an interruption, which includes its namespace. */
  readonly qualifiedName: string | undefined;
  readonly #tool: AnyFunctionTool;
  readonly #internal: Build['internal'];
  /** Results of `parse` that `consume` has not used yet, by run context and call id. */
  readonly #parsed = new WeakMap<object, Map<string | undefined, PreparedInput>>();
  /** Results of `parseEdit`, by the value that it returned. */
  readonly #edits = new WeakMap<object, PreparedInput>();

  constructor(tool: AnyFunctionTool, { core, internal }: Build) {
    this.qualifiedName = core.getToolSearchRuntimeToolKey(tool);
    this.#tool = tool;
    this.#internal = internal;
  }

  /** Whether the tool's `needsApproval` was given as a function. */
  get hasApprovalFunction(): boolean {
    return this.#internal.hasDynamicFunctionToolApprovalPolicy(this.#tool);
  }

  /** Parses the arguments of a call before its handler is invoked, and keeps the result for `consume`. */
  parse(call: RawCall): PreparedInput {
    const prepared = this.#resolveInput(call);
    this.#parsed.getOrInsertComputed(call.context, () => new Map()).set(call.callId, prepared);
    return prepared;
  }

  /** Attaches the parsed arguments to the invocation `details`, so that the SDK does not parse again. */
  consume(call: RawCall, details: object): PreparedInput {
    const prepared = this.#resolveInput(call);
    this.#parsed.get(call.context)?.delete(call.callId);
    this.#internal.setFunctionToolPreparedInput(details, prepared);
    return prepared;
  }

  /** Implements `CallRequest.parseEdit`. */
  parseEdit(toolArgs: JsonObject): unknown {
    const prepared = this.#prepare(JSON.stringify(toolArgs));
    if (!prepared.result.success) throw prepared.result.error;
    const { value } = prepared.result;
    if (!isPlainObject(value)) throw new TypeError(`Expected an object; received ${typeof value}.`);
    // For a plain JSON Schema the SDK only parses JSON, so it accepts even `null`.
    if (this.#prepare('null').result.success) assertMatchesSchema(this.#tool.parameters, value);
    this.#edits.set(value, prepared);
    return value;
  }

  /** Attaches a result of `parseEdit` to `details`, and returns the JSON text to invoke the tool with. */
  consumeEdit(value: unknown, details: object): string {
    const prepared = this.#edits.get(value as object) as PreparedInput;
    this.#internal.setFunctionToolPreparedInput(details, prepared);
    return prepared.input;
  }

  /** Returns the input that the SDK would pass to the tool's own `needsApproval`. */
  getApprovalInput({ result }: PreparedInput, json: unknown): unknown {
    if (!result.success || !this.hasApprovalFunction) return json;
    return this.#internal.getFunctionToolApprovalInput(result.value);
  }

  /**
   * The runner's copy of the tool has no parser and may have a `needsApproval` function, so the SDK
   * interrupts on any arguments that are not an object. Returns true if it would not have done so
   * for the original tool. Continuing gives the SDK's own error, or reaches the guard.
   */
  async isSpuriousInterruption(
    context: RunContext,
    { callId, arguments: input }: protocol.FunctionCallItem,
  ): Promise<boolean> {
    const json = parseJsonOrUndefined(input);
    if (this.#internal.hasInspectableFunctionToolArguments(json)) return false;
    if (json === undefined) return !this.hasApprovalFunction;
    if (this.hasApprovalFunction && this.#prepare(input).result.success) return false;
    return !(await this.#tool.needsApproval(context, json as never, callId));
  }

  /** Prefers the arguments that approvers were shown, if the schema leaves those unchanged. */
  #resolveInput({ context, callId, input, request }: RawCall): PreparedInput {
    const cached = this.#parsed.get(context)?.get(callId);
    const isCurrent =
      cached && isDeepEqual(parseJsonOrUndefined(cached.input), parseJsonOrUndefined(input));
    const prepared = isCurrent ? { ...cached, input } : this.#prepare(input);
    const shownArgs = request?.originalToolArgs ?? request?.toolArgs;
    // Without a token the tool is a custom one, whose handler reads `input` itself.
    if (!shownArgs || !prepared.token || !prepared.result.success || hasArgs(prepared, shownArgs))
      return prepared;
    const shown = this.#prepare(JSON.stringify(shownArgs));
    return hasArgs(shown, shownArgs) ? { ...shown, input } : prepared;
  }

  /** A custom tool has no parser. Its handler receives any text, so any text needs a decision. */
  #prepare(input: string): PreparedInput {
    const json = parseJsonOrUndefined(input);
    const result = { success: true, value: json === undefined ? input : json };
    return (
      this.#internal.prepareFunctionToolInput(this.#tool, input) ??
      ({ input, result } as PreparedInput)
    );
  }
}

function hasArgs({ result }: PreparedInput, args: unknown): boolean {
  return result.success && isDeepEqual(toJson(marshalToolArgs(undefined, [result.value])), args);
}
