import { isDeepStrictEqual } from 'node:util';
import {
  AdapterError,
  getCurrentScope,
  marshalToolArgs,
  refusalMessage,
  type AdmittedCall,
  type FinishOptions,
  type ToolExecutionBlocked,
} from '@guarded-agents/gate-enforcement';
import type { CoreTool, MastraToolInvocationOptions } from '@mastra/core/tools';
import type { AgentRun } from './agent-run.ts';

/** A tool that Mastra has yet to convert receives `agent` in place of the other members. */
export type ExecuteOptions = MastraToolInvocationOptions & { agent?: { toolCallId?: string } };

/** A tool as Mastra's loop holds it, or as a processor adds it. */
export type Tool = CoreTool & {
  readonly resumeSchema?: unknown;
  readonly backgroundConfig?: CoreTool['background'];
  readonly validateInput?: (input: unknown) => { data?: unknown; error?: { message?: string } };
};

interface GuardedTool {
  readonly agentRun: AgentRun;
  readonly agentName: string | undefined;
  readonly tool: Tool;
  readonly toolName: string;
  readonly kind: 'tool' | 'agent';
  readonly isDelegation: boolean;
}

/** The resume data of a call that GATE suspended. It approves nothing: the call is decided again. */
export const RESUME_DATA = { gate: 'resume' };
/** Arguments that Mastra adds to a delegation, and that differ after a resume. */
const DELEGATION_KEYS = ['threadId', 'resourceId', 'suspendedToolRunId', 'resumeData'];

/** The id of the outermost agent's call that each admitted delegation is part of. */
const rootCallIds = new WeakMap<AdmittedCall, string | undefined>();

/** Decides a call, and then runs it, suspends it or throws its refusal. */
export async function executeGuarded(
  guarded: GuardedTool,
  input: unknown,
  options: ExecuteOptions,
): Promise<unknown> {
  const { agentRun, agentName, tool, toolName, kind, isDelegation } = guarded;
  const { run } = agentRun;
  const callId = options.agent?.toolCallId ?? options.toolCallId;
  const enclosing = getCurrentScope()?.run === run ? getCurrentScope()?.call : undefined;
  // Mastra converts a tool that a processor added, and the next step guards that conversion too.
  const isAdmitted = enclosing?.action.callId === callId && enclosing?.action.toolName === toolName;
  if (options.agent && isAdmitted) return tool.execute?.(input, options);

  const { data, error } = parseInput(tool, input);
  if (error && callId) run.answeredByFramework(callId, toolName);
  if (error) return error;
  const isOwnResume = kind === 'tool' && isDeepStrictEqual(options.resumeData, RESUME_DATA);
  const resumeData: unknown = isOwnResume ? undefined : options.resumeData;
  const handlerInput = resumeData == null ? selectInput(guarded, input, { data }) : data;
  const toolArgs = isDelegation ? { ...(data as object) } : marshalToolArgs(undefined, [data]);
  if (isDelegation) for (const key of DELEGATION_KEYS) Reflect.deleteProperty(toolArgs, key);

  // Only a delegation passes a nested suspension on, and a tool's resume schema would reject GATE's data.
  const rootCallId = enclosing ? rootCallIds.get(enclosing) : callId;
  const canPause = options.suspend !== undefined && !tool.resumeSchema && rootCallId !== undefined;
  const parseEdit = isDelegation ? undefined : (edited: unknown) => selectInput(guarded, edited);
  const request = { toolName, toolArgs, callId, kind, agentName, canPause, parseEdit };
  const decision = await run.decide({ ...request, signal: options.abortSignal });
  agentRun.presentedCallIds.add(rootCallId);
  if (decision.type !== 'admitted') {
    // After a store failure, the call stays suspended for the next attempt to resume.
    if (decision.type === 'refused' && !(run.isResumable && canPause)) throwRefusal(decision.error);
    agentRun.pausedCallIds.add(rootCallId as string);
    const gateRequestId = decision.type === 'paused' ? decision.request.id : undefined;
    return options.suspend?.({ gateRequestId });
  }

  const { call } = decision;
  if (kind === 'agent') rootCallIds.set(call, rootCallId);
  const observed = options.agent
    ? options
    : { ...observeHandler(guarded, call, options), resumeData };
  const runHandler = () => tool.execute?.(call.edit ? call.edit.input : handlerInput, observed);
  return call.perform(runHandler, throwRefusal, {
    getFinishOptions: (output) => describeOutput(guarded, callId, output),
  });
}

export const copyAsJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value) ?? 'null');

function parseInput(tool: Tool, input: unknown) {
  return tool.validateInput?.(input) ?? { data: input };
}

/** Mastra parses the input again, so select the one from which it gets the value that was checked. */
function selectInput(
  { tool, toolName, agentRun }: GuardedTool,
  input: unknown,
  { data, error } = parseInput(tool, input),
): unknown {
  if (error) throw new TypeError(error.message);
  for (const candidate of [data, input])
    if (isDeepStrictEqual(parseInput(tool, candidate).data, data)) return candidate;
  const message = `GATE cannot guard "${toolName}": its input schema gives another value each time that it parses.`;
  agentRun.run.setFatalError(new AdapterError(message));
  throw agentRun.run.fatalError;
}

/** Follows a handler that suspends itself, and checks what it writes to the stream. */
function observeHandler(
  { agentRun, toolName }: GuardedTool,
  call: AdmittedCall,
  options: ExecuteOptions,
): ExecuteOptions {
  const { suspend, outputWriter } = options;
  const observed = { ...options };
  observed.suspend = async (...args) => {
    call.suspend();
    return suspend?.(...args);
  };
  if (outputWriter && agentRun.enforcement.monitor.hasResultChecks(toolName))
    observed.outputWriter = async (chunk: { payload?: { output?: unknown } }, writerOptions) => {
      const withheld = await call.check(chunk.payload?.output ?? chunk);
      return withheld ? throwRefusal(withheld) : outputWriter(chunk, writerOptions);
    };
  return observed;
}

async function describeOutput(
  { tool, kind, agentRun }: GuardedTool,
  callId: string | undefined,
  output: unknown,
): Promise<FinishOptions> {
  if (kind === 'tool' && !tool.toModelOutput && output !== undefined)
    agentRun.releasedResults.set(callId, await Promise.try(copyAsJson, output).catch(String));
  if (agentRun.mcpNames.has(tool.id ?? ''))
    return { failed: (output as { isError?: unknown } | undefined)?.isError === true };
  // A call that has suspended itself has no result yet.
  if (output === undefined || !tool.toModelOutput)
    return { checked: output === undefined && kind === 'agent' };
  const converted = await tool.toModelOutput(output);
  const seenAs = (converted as { value?: unknown } | undefined)?.value ?? converted;
  return { seenAs, modelOutput: kind === 'agent' ? undefined : seenAs };
}

/** Mastra gives the model an error's message, and the refusal's own may quote a withheld result. */
function throwRefusal(error: ToolExecutionBlocked): never {
  throw new Error(refusalMessage(error));
}
