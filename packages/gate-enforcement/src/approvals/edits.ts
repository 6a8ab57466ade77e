import type {
  JsonObject,
  RefusedResult,
  RequestDraft,
  ValidationResult,
} from '@guarded-agents/gate-core';
import { isPlainObject, toJson } from '@guarded-agents/gate-core/internal';
import {
  awaitWithDeadline,
  DeadlineExceededError,
  SynchronousAwaitError,
  type Coroutine,
} from '../engine/coroutine.ts';
import { createBlock } from '../engine/engine-results.ts';
import { freezeArguments } from '../engine/frozen-args.ts';
import type { PendingCall } from '../engine/pending-call.ts';
import { marshalToolArgs } from '../guards/marshal-tool-args.ts';

const MAX_SCHEMA_ERROR_LENGTH = 500;

/**
 * Makes `call` the call that an approver has edited it into, so that the stages evaluate what will
 * run. Returns a refusal if the adapter or the tool's schema does not accept the edit.
 */
export function* applyEdit(
  call: PendingCall,
  request: RequestDraft | undefined,
): Coroutine<RefusedResult | undefined> {
  const source = findEditedArgs(call, request);
  if (!source) return undefined;
  const { parseEdit } = call.request;
  const originalArgs = call.originalArgs;
  const setArguments = (input: unknown): void => {
    const toolArgs = freezeArguments(marshalToolArgs(undefined, [input]));
    call.edit = { source, input, originalArgs };
    call.action = Object.freeze({ ...call.action, toolArgs, isEdited: true });
  };
  // The record of a refusal shows the edit too.
  setArguments(source);
  if (!parseEdit) return createEditRefusal('this adapter cannot run other arguments.');
  let input: unknown;
  try {
    input = yield* awaitWithDeadline(parseEdit(structuredClone(source)), call.deadline);
  } catch (error) {
    if (error instanceof DeadlineExceededError || error instanceof SynchronousAwaitError)
      throw error;
    const message = error instanceof Error ? error.message : String(error);
    return createEditRefusal(
      `the tool's schema rejects them: ${message.slice(0, MAX_SCHEMA_ERROR_LENGTH)}`,
    );
  }
  // Approvers edit parsed values, so a transform such as dollars to cents would apply twice.
  const path = findChangedPath(source, toJson(marshalToolArgs(undefined, [input])));
  if (path) return createEditRefusal(`the tool's schema changes or drops "${path.join('.')}".`);
  setArguments(input);
  return undefined;
}

/** The refusal for a block by the stages. Its reason says whose arguments they evaluated. */
export function createStageRefusal({ edit }: PendingCall, result: ValidationResult): RefusedResult {
  const refusal = { ...result, decision: 'block' } as RefusedResult;
  if (!edit) return refusal;
  return { ...refusal, reason: `An approver edited the arguments. ${refusal.reason}` };
}

function findEditedArgs(
  call: PendingCall,
  stored: RequestDraft | undefined,
): JsonObject | undefined {
  const request = stored ?? call.waiting?.draft;
  if (request?.originalToolArgs) return request.toolArgs;
  // A handler that a nested pause interrupted has used its request already.
  const entry = call.suspended && call.session.state.toolHistory[call.suspended.step];
  return entry?.isEdited ? toJson(entry.toolArgs) : undefined;
}

function createEditRefusal(cause: string): RefusedResult {
  return createBlock('hitl', 'edit', `An approver edited the arguments, but ${cause}`);
}

/** Returns the path of a value of `given` that `parsed` lacks or changes. It may add defaults. */
function findChangedPath(given: unknown, parsed: unknown): string[] | undefined {
  const isContainer = Array.isArray(given)
    ? Array.isArray(parsed) && parsed.length === given.length
    : isPlainObject(given) && isPlainObject(parsed);
  if (!isContainer) return given === parsed ? undefined : [];
  for (const [key, value] of Object.entries(given as object)) {
    const path = findChangedPath(value, Object.getOwnPropertyDescriptor(parsed, key)?.value);
    if (path) return [key, ...path];
  }
  return undefined;
}
