import {
  GateError,
  type MaybePromise,
  type ToolAction,
  type ToolExecutionBlocked,
} from '@guarded-agents/gate-core';
import { addEditNotice, formatEditNotice } from '../approvals/edit-notice.ts';
import type { FinishOptions } from '../engine/call-request.ts';
import { formatError } from '../engine/complete-call.ts';
import { awaitWithDeadline, runCoroutine, type Coroutine } from '../engine/coroutine.ts';
import type { AdmittedCall } from './admitted-call.ts';

export interface PerformOptions<T = unknown> {
  /** Whether the framework threw this error to pause. The call is then suspended, and not failed. */
  readonly isInterrupt?: (error: unknown) => boolean;
  /** Describes a result, or the last chunk of a stream, as the framework will pass it on. */
  readonly getFinishOptions?: (output: T) => MaybePromise<FinishOptions | undefined>;
  /** Adds the notice of an edit to a result, where `addEditNotice` does not fit the framework. */
  readonly addNotice?: (output: T, action: ToolAction) => unknown;
}

const UNREAD = 'The result was not read to its end.';
const { Readable } = process.getBuiltinModule('node:stream');

export const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  typeof (value as Partial<AsyncIterable<unknown>> | null)?.[Symbol.asyncIterator] === 'function';

export const isAsyncGenerator = (value: unknown): value is AsyncGenerator =>
  isAsyncIterable(value) && Reflect.get(value, Symbol.toStringTag) === 'AsyncGenerator';

/** Runs an admitted call's handler, and returns only what the result checks have passed. */
export function* executeCall<T, Refused>(
  call: AdmittedCall,
  handler: (call: AdmittedCall) => MaybePromise<T>,
  refuse: (error: ToolExecutionBlocked) => Refused,
  options: PerformOptions<T>,
): Coroutine<T | Refused> {
  let output: T;
  let delivered: T;
  let finishOptions: FinishOptions | undefined;
  try {
    output = yield* awaitWithDeadline(call.enter(() => handler(call)));
    const isStream =
      isAsyncGenerator(output) || output instanceof ReadableStream || output instanceof Readable;
    if (isStream) return guardStream(call, output as AsyncIterable<unknown>, refuse, options) as T;
    delivered = addResultNotice(call, output, options);
    finishOptions = yield* awaitWithDeadline(options.getFinishOptions?.(delivered));
  } catch (error) {
    const withheld = yield* endWithError(call, error, options);
    if (withheld) return refuse(withheld);
    throw addErrorNotice(call, error, options);
  }
  const seenAs = call.edit && delivered;
  const withheld = yield* call.complete({ result: output, seenAs, ...finishOptions });
  if (withheld) return refuse(withheld);
  return isAsyncIterable(delivered) ? guardIteration(call, delivered, refuse) : delivered;
}

function addResultNotice<T>(
  { edit, action }: AdmittedCall,
  output: T,
  { addNotice = addEditNotice }: PerformOptions<T>,
): T {
  return edit ? (addNotice(output, action) as T) : output;
}

/** The model reads the error of an edited call in place of its result. */
function addErrorNotice(
  { edit, action }: AdmittedCall,
  error: unknown,
  { isInterrupt }: Pick<PerformOptions, 'isInterrupt'>,
): unknown {
  if (!edit || error instanceof GateError || isInterrupt?.(error)) return error;
  const message = error instanceof Error ? error.message : String(error);
  return new Error(`${formatEditNotice(action)}\n${message}`, { cause: error });
}

function* endWithError(
  call: AdmittedCall,
  error: unknown,
  { isInterrupt }: Pick<PerformOptions, 'isInterrupt'>,
): Coroutine<ToolExecutionBlocked | undefined> {
  if (isInterrupt?.(error)) call.suspend();
  return yield* call.complete({ error });
}

export async function* streamChunks<T, Return>(
  call: AdmittedCall,
  source: AsyncIterable<T, Return>,
  options: PerformOptions<never>,
): AsyncGenerator<T, Return, undefined> {
  const decoder = new TextDecoder();
  let iterator: AsyncIterator<T, Return> | undefined;
  let lastChunk: unknown;
  try {
    for (;;) {
      const step = await call.enter(() => (iterator ??= source[Symbol.asyncIterator]()).next());
      const { value } = step;
      if (step.done) {
        const result = value ?? lastChunk;
        const delivered = addResultNotice(call, result as never, options);
        const described = await options.getFinishOptions?.(delivered);
        const seenAs = call.edit && delivered;
        const withheld = await call.finish(result, {
          seenAs,
          ...described,
          checked: value === undefined,
        });
        if (withheld) throw withheld;
        // A stream with no return value has its last chunk as its result.
        if (value === undefined && delivered !== result) yield delivered;
        return value === undefined ? step.value : delivered;
      }
      lastChunk = value instanceof Uint8Array ? decoder.decode(value, { stream: true }) : value;
      const withheld = await call.check(lastChunk);
      if (withheld) throw withheld;
      yield step.value;
    }
  } catch (error) {
    throw (
      (await runCoroutine(endWithError(call, error, options))) ??
      addErrorNotice(call, error, options)
    );
  } finally {
    const error = new Error(UNREAD);
    await runCoroutine(call.complete({ error, checked: true }));
    await call.runInScope(() => iterator?.return?.());
  }
}

/** A stream of the same type as `source`, whose last chunk is the refusal if one is withheld. */
function guardStream(
  call: AdmittedCall,
  source: AsyncIterable<unknown>,
  refuse: (error: ToolExecutionBlocked) => unknown,
  options: PerformOptions<never>,
): AsyncIterable<unknown> {
  async function* yieldChunks(): AsyncGenerator {
    try {
      return yield* streamChunks(call, source, options);
    } catch (error) {
      if (!call.refusal || error !== call.refusal) throw error;
      return yield refuse(call.refusal);
    }
  }
  if (source instanceof ReadableStream) {
    const chunks = yieldChunks();
    const returnChunks = chunks.return.bind(chunks);
    // A generator that was never read runs no `finally`.
    chunks.return = async (reason: unknown) => {
      const step = await returnChunks(reason);
      await runCoroutine(call.complete({ error: new Error(UNREAD), checked: true }));
      if (!source.locked) await source.cancel(reason);
      return step;
    };
    return ReadableStream.from(chunks);
  }
  if (!(source instanceof Readable)) return yieldChunks();
  const { readableObjectMode: objectMode, readableEncoding } = source;
  return Readable.from(yieldChunks(), { objectMode, encoding: readableEncoding ?? undefined });
}

/** A result that is data and can also be iterated, such as a page of a list, keeps its properties. */
function guardIteration<T extends AsyncIterable<unknown>>(
  call: AdmittedCall,
  source: T,
  refuse: (error: ToolExecutionBlocked) => unknown,
): T {
  async function* yieldItems(): AsyncGenerator {
    let withheld: ToolExecutionBlocked | undefined;
    try {
      for await (const item of source) {
        if ((withheld = await call.check(item))) break;
        yield item;
      }
    } catch (error) {
      if (!(withheld = await call.check(formatError(error)))) throw error;
    }
    if (withheld) yield refuse(withheld);
  }
  // A proxy cannot replace a property of a frozen target.
  const target = Object.isFrozen(source) ? { ...source } : source;
  return new Proxy(target, {
    get(_target, key) {
      if (key === Symbol.asyncIterator) return yieldItems;
      const value: unknown = Reflect.get(source, key);
      return typeof value === 'function' && key !== 'constructor' ? value.bind(source) : value;
    },
  });
}
