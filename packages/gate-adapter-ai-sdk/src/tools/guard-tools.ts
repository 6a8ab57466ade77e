import {
  AdapterError,
  getCurrentScope,
  getEnforcement,
  getSharedGlobal,
  type Run,
} from '@guarded-agents/gate-enforcement';
import type { Tool, ToolResultPart, ToolSet } from 'ai';
import { getToolCaller, setToolCaller } from '../compat/sdk-members.ts';
import { addModelOutputNotice } from './edits.ts';
import { executeCall, type Execute, type ToolHandler } from './execute-call.ts';
import { listMediatedTools } from './unmediated.ts';

/** For each guard on a host's object: the function that it replaced, and the tool's names. */
const installedGuards = getSharedGlobal(
  'ai-sdk/installed/1',
  () => new WeakMap<object, { holder: object; original: unknown; names: Set<string> }>(),
);
/** The guards of the tool copies that belong to one run. */
const runGuards = getSharedGlobal('ai-sdk/run-guards/1', () => new WeakSet<object>());

export function isGuarded({ execute }: Tool): boolean {
  return execute !== undefined && (installedGuards.has(execute) || runGuards.has(execute));
}

/** Returns the tool's `execute` without the guard that `installGuards` put on it. */
export function getOriginalExecute({ execute }: Tool): unknown {
  return (execute && installedGuards.get(execute)?.original) ?? execute;
}

export function copyTool(tool: Tool): Tool {
  return Object.assign(Object.create(Object.getPrototypeOf(tool) as object) as Tool, tool);
}

/** Returns copies of `tools` whose calls are evaluated in `run`, in any async context. */
export function bindTools(run: Run, tools: ToolSet, agentName?: string): ToolSet {
  const copies = { ...tools };
  for (const { key, name, tool } of listMediatedTools(tools))
    copies[key] = bindTool(run, name, tool, agentName);
  return copies;
}

function bindTool(run: Run, name: string, tool: Tool, agentName?: string): Tool {
  // A tool of another wrapped agent keeps that agent's guard too.
  const isOwnTool = getEnforcement(tool)?.ownsRun(run) ?? true;
  const getOriginal = <T extends object>(member: T): T =>
    (isOwnTool && (installedGuards.get(member)?.original as T | undefined)) || member;
  const copy = copyTool(tool);

  if (tool.execute) {
    const execute = getOriginal(tool.execute as Execute);
    const handler = { name, tool, execute, agentName, convertOutput: cacheConversions(tool, copy) };
    const guard: Execute = (input, options) => executeCall(run, handler, input, options);
    runGuards.add((copy.execute = guard));
  }
  const caller = getToolCaller(tool);
  if (caller) {
    const original = caller.bind && getOriginal(caller.bind);
    const bind = (inner: ToolSet): Tool =>
      bindTool(run, name, original?.call(caller, inner) as Tool, agentName);
    runGuards.add(bind);
    setToolCaller(copy, { ...caller, bind });
  }
  return copy;
}

/** Makes the SDK reuse the result of `toModelOutput` that GATE checked. */
function cacheConversions(tool: Tool, copy: Tool): ToolHandler['convertOutput'] {
  const convert = tool.toModelOutput?.bind(tool);
  if (!convert) return undefined;
  // Calls may share an id, so the output tells them apart.
  const cache: { id: string; output: unknown; converted: Promise<ToolResultPart['output']> }[] = [];
  const toModelOutput: Tool['toModelOutput'] = (options) => {
    const index = cache.findIndex(
      ({ id, output }) => id === options.toolCallId && Object.is(output, options.output),
    );
    return (index >= 0 && cache.splice(index, 1)[0]?.converted) || convert(options);
  };
  copy.toModelOutput = toModelOutput;
  return (output, input, action) => {
    const toolCallId = action.callId as string;
    const converted = Promise.try(convert, { toolCallId, input, output }).then((modelOutput) =>
      addModelOutputNotice(modelOutput, action),
    );
    cache.push({ id: toolCallId, output, converted });
    // The SDK rejects with the same error when it reads the cache.
    return converted.then(
      (modelOutput) => ('value' in modelOutput ? modelOutput.value : modelOutput),
      () => output,
    );
  };
}

/**
 * Guards the host's own tool objects. A wrapped agent's tool is evaluated under that agent's
 * policy. Any other tool is guarded only inside a guarded tool handler.
 * @throws AdapterError if a tool is frozen.
 */
export function installGuards(tools: ToolSet): void {
  for (const { name, tool } of listMediatedTools(tools)) {
    const findRun = (): Run | undefined => {
      const scope = getCurrentScope();
      return getEnforcement(tool)?.run ?? (scope?.call && scope.run);
    };
    installGuard<Execute>(tool, 'execute', name, (execute, getName) => (input, options) => {
      const run = findRun();
      if (!run) return execute.call(tool, input, options);
      return executeCall(run, { name: getName(), tool, execute }, input, options);
    });
    const caller = getToolCaller(tool);
    if (!caller) continue;
    installGuard<(inner: ToolSet) => Tool>(caller, 'bind', name, (bind, getName) => (inner) => {
      const [run, boundTool] = [findRun(), bind.call(caller, inner)];
      return run ? bindTool(run, getName(), boundTool) : boundTool;
    });
  }
}

function installGuard<Member extends object>(
  holder: object,
  key: string,
  name: string,
  createGuard: (original: Member, getName: () => string) => Member,
): void {
  const member = Reflect.get(holder, key) as Member | undefined;
  if (!member || runGuards.has(member)) return;
  const installed = installedGuards.get(member);
  if (installed?.holder === holder) return void installed.names.add(name);
  // A copy of a guarded tool is a separate tool.
  const original = (installed?.original as Member | undefined) ?? member;
  const names = new Set([name]);
  const guard = createGuard(original, () => {
    if (names.size === 1) return name;
    throw new AdapterError(
      `One tool object is both "${[...names].join('" and "')}", so GATE cannot tell which was called. Use a separate object for each name.`,
    );
  });
  installedGuards.set(guard, { holder, original, names });
  if (!Reflect.set(holder, key, guard))
    throw new AdapterError(`"${name}" is frozen, so it cannot be guarded. Pass an unfrozen copy.`);
}
