import type { JsonObject } from '@guarded-agents/gate-core';
import {
  formatEditNotice,
  parseWithToolSchema,
  refusalMessage,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import { formatOutput } from '@guarded-agents/gate-enforcement/internal';
import {
  protocol,
  type ApplyPatchResult,
  type RunContext,
  type ShellResult,
} from '@openai/agents-core';
import { loops } from '../runs/run-context.ts';
import type { AnyAgent, ToolOfType } from '../sdk-types.ts';
import { ToolGuard, type ToolCall } from './tool-guard.ts';

type Method = (input: unknown, ...rest: unknown[]) => Promise<never>;
type BuiltInCall = { callId: string; action?: object; operation: object };

/** How a built-in tool represents its results. */
interface ResultFormat<Result> {
  createRefusal(message: string): Result;
  /** Returns the part of `result` that the history stores. */
  getOutput(result: Result): unknown;
  isFailure(result: Result): boolean;
  addNotice(result: Result, notice: string): Result;
}

const SHELL: ResultFormat<ShellResult> = {
  createRefusal: (stderr) => ({
    output: [{ stdout: '', stderr, outcome: { type: 'exit', exitCode: null } }],
  }),
  getOutput: ({ output }) => output ?? [],
  isFailure: ({ output }) =>
    (output ?? []).some(({ outcome }) => outcome.type !== 'exit' || outcome.exitCode !== 0),
  addNotice: (result, stdout) => ({
    ...result,
    output: [
      { stdout, stderr: '', outcome: { type: 'exit', exitCode: 0 } },
      ...(result.output ?? []),
    ],
  }),
};

const APPLY_PATCH: ResultFormat<ApplyPatchResult | void> = {
  createRefusal: (output) => ({ status: 'failed', output }),
  getOutput: (result) => result?.output ?? '',
  isFailure: (result) => result?.status === 'failed',
  addNotice: (result, notice) => ({ ...result, output: `${notice}\n${result?.output ?? ''}` }),
};

function parseEdit(
  toolType: 'shell' | 'apply_patch',
  input: object,
  toolArgs: JsonObject,
): unknown {
  if (toolType === 'shell') return parseWithToolSchema(protocol.ShellAction, toolArgs);
  // The SDK has already chosen the editor's method by the operation's type.
  const { type } = input as { type: string };
  if (toolArgs.type !== type)
    throw new TypeError(`type must stay "${type}"; received ${JSON.stringify(toolArgs.type)}.`);
  return parseWithToolSchema(protocol.ApplyPatchOperation, toolArgs);
}

/** Returns the members to override on the runner's copy of a local `shell` or `apply_patch` tool. */
export function guardShellOrPatch(
  tool: ToolOfType<'shell' | 'apply_patch'>,
  enforcement: ToolEnforcement,
  agent: AnyAgent,
): object {
  const guard = new ToolGuard(enforcement, agent, tool.type);
  const format: ResultFormat<unknown> = tool.type === 'shell' ? SHELL : APPLY_PATCH;
  const [key, methods] =
    tool.type === 'shell'
      ? ['shell', ['run']]
      : ['editor', ['createFile', 'updateFile', 'deleteFile']];
  const target = tool[key as never] as Record<string, Method>;
  const needsHostApproval = new WeakSet<object>();
  const createToolCall = (input: object, callId: string | undefined): ToolCall => ({
    input,
    callId,
    parseEdit: (toolArgs) => parseEdit(tool.type, input, toolArgs),
  });

  // The decision is made at the handler, since an approval given to the SDK skips `needsApproval`.
  const runMethod = (name: string, input: object, ...rest: unknown[]) => {
    const { callId } = (loops.getStore()?.startedCall ?? {}) as Partial<BuiltInCall>;
    return guard.execute<unknown>(
      createToolCall(input, callId),
      ({ edit }) => (target[name] as Method).call(target, edit?.input ?? input, ...rest),
      (error) => format.createRefusal(refusalMessage(error)),
      {
        getFinishOptions: (result) => ({
          seenAs: formatOutput(format.getOutput(result)),
          failed: format.isFailure(result),
        }),
        addNotice: (result, action) => format.addNotice(result, formatEditNotice(action)),
      },
    );
  };

  // The host is asked first, and its handler never answers for GATE's approvers.
  const onApproval: typeof tool.onApproval = async (context, item) => {
    const { callId, action, operation } = item.rawItem as BuiltInCall;
    const input = action ?? operation;
    const verdict = needsHostApproval.has(input) && (await tool.onApproval?.(context, item));
    const isPending =
      !verdict || (verdict.approve && (await guard.mustPause(createToolCall(input, callId))));
    return isPending ? ({} as never) : verdict;
  };
  return {
    [key]: Object.fromEntries(methods.map((name) => [name, runMethod.bind(undefined, name)])),
    onApproval: tool.onApproval && onApproval,
    async needsApproval(context: RunContext, input: object, callId?: string) {
      if (guard.findRequest(callId) || !(await tool.needsApproval(context, input as never, callId)))
        return guard.mustInterrupt(createToolCall(input, callId));
      needsHostApproval.add(input);
      return true;
    },
  };
}
