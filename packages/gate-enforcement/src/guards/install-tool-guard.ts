import {
  AdapterError,
  type JsonObject,
  type ToolArgs,
  type ToolExecutionBlocked,
} from '@guarded-agents/gate-core';
import { isPromise } from '@guarded-agents/gate-core/internal';
import type { AdmittedCall } from '../adapter/admitted-call.ts';
import { executeCall } from '../adapter/execute-call.ts';
import { parseWithToolSchema } from '../approvals/edit-parser.ts';
import { runCoroutine, runCoroutineSync } from '../engine/coroutine.ts';
import { matchesCopy } from '../engine/frozen-args.ts';
import { refusalMessage } from '../engine/refusal-message.ts';
import type { Run } from '../runs/run.ts';
import { getCurrentScope } from '../runs/scope.ts';
import { getSharedGlobal } from '../shared-global.ts';
import type { ToolEnforcement } from '../tool-enforcement.ts';
import { markGuarded, assertUnclaimed } from './guard-mark.ts';
import { findToolSchema, marshalToolArgs } from './marshal-tool-args.ts';

export interface GuardOptions {
  /** The method that runs the tool. By default, each of the usual ones that the tool has. */
  readonly method?: string;
  /** Decide without a promise, for a tool whose callers cannot await. */
  readonly sync?: boolean;
}

type Method = (this: unknown, ...args: unknown[]) => unknown;

const DEFAULT_METHODS = ['execute', 'invoke', 'run', 'call', 'func', '_call', '_run', '_arun'];
const guards = getSharedGlobal(
  'guarded-methods/2',
  () => new WeakMap<Method, Pick<Target, 'original' | 'enforcement'>>(),
);
/** The methods that an admitted call has passed through, so that one may delegate to another. */
const enteredMethods = getSharedGlobal(
  'entered-methods/2',
  () => new WeakMap<AdmittedCall, { tool: object; methods: string[] }>(),
);

const getTypeTag = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

/**
 * Guards a tool in place and permanently, so that code that already holds it is guarded too.
 *
 * @param tool - An object with a `name` and a method that runs it.
 * @param enforcement - Decides the tool's calls. A tool belongs to one, until that is closed.
 * @throws AdapterError if the tool cannot be guarded, or cannot be guarded synchronously.
 */
export function installToolGuard<Tool extends object>(
  tool: Tool,
  enforcement: ToolEnforcement,
  { method, sync = false }: GuardOptions = {},
): Tool {
  const name: unknown = Reflect.get(tool, 'name');
  if (typeof name !== 'string' || name === '')
    throw new AdapterError('A tool needs a "name" to be guarded.');
  if (typeof tool === 'function') {
    throw new AdapterError(
      `"${name}" is a bare function, which cannot be guarded in place. Pass { name, execute }.`,
    );
  }
  assertUnclaimed(tool, name, enforcement);
  const candidates = method === undefined ? DEFAULT_METHODS : [method];
  const methods = candidates.filter((key) => typeof Reflect.get(tool, key) === 'function');
  if (methods.length === 0) {
    throw new AdapterError(
      `"${name}" has no method ${candidates.join(', ')}. Name the one that runs it with { method }.`,
    );
  }
  if (sync) enforcement.assertSynchronous(name);
  const generator = methods.find(
    (key) => getTypeTag(Reflect.get(tool, key)) === 'GeneratorFunction',
  );
  if (generator)
    throw new AdapterError(
      `"${name}".${generator} is a generator, whose chunks cannot be checked. Make it an async generator.`,
    );
  markGuarded(tool, name, enforcement);
  enforcement.monitor.names.declareNames([name]);

  for (const key of methods) {
    const current = Reflect.get(tool, key) as Method;
    const guard = guards.get(current);
    if (guard && !guard.enforcement.isClosed) continue;
    const original = guard?.original ?? current;
    const guarded = guardMethod({ tool, name, key, original, enforcement }, sync);
    guards.set(guarded, { original, enforcement });
    Object.defineProperty(tool, key, {
      value: guarded,
      writable: true,
      configurable: true,
      enumerable: Object.hasOwn(tool, key),
    });
  }
  return tool;
}

interface Target {
  readonly tool: object;
  readonly name: string;
  readonly key: string;
  readonly original: Method;
  readonly enforcement: ToolEnforcement;
}

function guardMethod({ tool, name, key, original, enforcement }: Target, sync: boolean): Method {
  const type = getTypeTag(original);
  return function (...args) {
    const toolArgs = marshalToolArgs(tool, args);
    if (isDelegation(tool, key, toolArgs)) return original.apply(this ?? tool, args);
    const { run } = enforcement;
    // Positional arguments and class instances cannot be rebuilt from an approver's JSON.
    const parseEdit =
      toolArgs === args[0]
        ? (edited: JsonObject) => parseWithToolSchema(findToolSchema(tool), edited)
        : undefined;
    const request = { toolName: name, toolArgs, parseEdit };
    const refuse = (error: ToolExecutionBlocked): string => createAnswer(run, error);
    const invokeHandler = (call: AdmittedCall): unknown => {
      enteredMethods.set(call, { tool, methods: [key] });
      return original.apply(this ?? tool, call.edit ? args.with(0, call.edit.input) : args);
    };
    // The handler starts at once if it can, as it would unguarded: a caller may reuse its arguments.
    const invokeAsync = (): Promise<unknown> =>
      Promise.try(() => run.guard(request, invokeHandler, refuse));
    if (type === 'AsyncGeneratorFunction') return invokeStreaming(invokeAsync);
    if (!sync || type === 'AsyncFunction') return invokeAsync();

    const decision = runCoroutineSync(run.createDecision(request, true));
    if (decision.type === 'refused') return refuse(decision.error);
    const { call } = decision as { call: AdmittedCall };
    const execution = executeCall(
      call,
      (admitted) => (output = invokeHandler(admitted)),
      refuse,
      {},
    );
    let output: unknown;
    const step = execution.next();
    // A promise is not the result: checking it would let the real one through unchecked.
    return isPromise(output) ? runCoroutine(execution, step) : runCoroutineSync(execution, step);
  };
}

/** Whether an admitted call is passing its own arguments to another method of the same tool. */
function isDelegation(tool: object, key: string, toolArgs: ToolArgs): boolean {
  const call = getCurrentScope()?.call;
  const entered = call && !call.ended ? enteredMethods.get(call) : undefined;
  if (entered?.tool !== tool || entered.methods.includes(key)) return false;
  if (!matchesCopy(toolArgs, call?.action.toolArgs)) return false;
  entered.methods.push(key);
  return true;
}

async function* invokeStreaming(invoke: () => Promise<unknown>): AsyncGenerator {
  const output = await invoke();
  return typeof output === 'string' ? yield output : yield* output as AsyncGenerator;
}

/** Under `onBlock: respond` a refusal is the tool's answer. Host code outside a run gets the error. */
function createAnswer(run: Run, error: ToolExecutionBlocked): string {
  const { onBlock } = run.session.services.policy;
  if (onBlock === 'throw' || run.isDefaultRun || run.finished || run.block) throw error;
  return refusalMessage(error);
}
