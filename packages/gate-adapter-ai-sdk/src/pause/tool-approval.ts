import type { SingleToolApprovalFunction, ToolApprovalStatus, ToolCallPart } from 'ai';
import type { CallSettings } from '../runs/call-settings.ts';
import { getPolicyName } from '../tools/tool-name.ts';
import { getUnmediatedReason } from '../tools/unmediated.ts';
import type { PausedCall } from './saved-run.ts';

type ToolCall = Pick<ToolCallPart, 'toolName' | 'toolCallId' | 'input'>;
type ToolRule = SingleToolApprovalFunction<unknown, never, never>;

/**
 * Returns a `toolApproval` that applies the host's approval rules first.
 * @param getStatus - Gives GATE's status for a call that those rules neither deny nor hold.
 */
export function extendToolApproval(
  { tools = {}, toolApproval }: CallSettings,
  getStatus: (call: PausedCall, hasHostRule: boolean) => Promise<ToolApprovalStatus>,
): CallSettings['toolApproval'] {
  const rules = new Map(Object.entries(toolApproval ?? {}));
  const combineStatus = async (host: ToolApprovalStatus, toolCall: ToolCall) => {
    const { toolName: key, toolCallId: callId, input } = toolCall;
    const tool = Object.hasOwn(tools, key) ? tools[key] : undefined;
    const type = typeof host === 'object' ? host.type : host;
    if (!tool || getUnmediatedReason(tool) || type === 'denied' || type === 'user-approval')
      return host;
    const hasHostRule = Boolean(
      typeof toolApproval === 'function' || rules.get(key) || tool.needsApproval,
    );
    const toolName = getPolicyName(key, tool);
    return (await getStatus({ toolName, callId, input }, hasHostRule)) ?? host;
  };
  if (typeof toolApproval === 'function')
    return async (options) => combineStatus(await toolApproval(options), options.toolCall);
  return Object.fromEntries(
    Object.entries(tools).map(([key, tool]) => {
      const checkCall: ToolRule = async (input, options) => {
        const { toolCallId, messages, toolContext: context } = options;
        const rule = rules.get(key) as ToolApprovalStatus | ToolRule;
        let host = typeof rule === 'function' ? await rule(input, options) : rule;
        if (!rule) {
          const needsApproval =
            typeof tool.needsApproval === 'function'
              ? await tool.needsApproval(input as never, { toolCallId, messages, context })
              : tool.needsApproval;
          host = needsApproval ? 'user-approval' : undefined;
        }
        return combineStatus(host, { toolName: key, toolCallId, input });
      };
      return [key, checkCall];
    }),
  ) as CallSettings['toolApproval'];
}
