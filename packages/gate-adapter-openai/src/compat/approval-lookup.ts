import type { RunContext, RunToolApprovalItem } from '@openai/agents-core';
import { loops } from '../runs/run-context.ts';
import type { AnyAgent } from '../sdk-types.ts';
import { getServerKey, hostedCalls } from '../tools/hosted-mcp.ts';
import { sdk, type Build } from './builds.ts';

/**
 * Intercepts the SDK's lookup of its own approvals. A hosted MCP call has no local handler to
 * guard, so the host's approval of one is hidden from the SDK until GATE has admitted the call.
 */
export function patchApprovalLookup(core: Build['core']): void {
  sdk.patchMethod<[AnyAgent, string, RunToolApprovalItem['rawItem']], RunContext>(
    core.RunContext.prototype,
    '_resolveToolInvocationApproval',
    (context, [agent, , call], proceed) => {
      const loop = loops.getStore();
      if (loop) loop.approvalCall = call;
      const approved = proceed();
      if (approved !== true || call.type !== 'hosted_tool_call') return approved;
      // A serialized state keeps the request's id only in `providerData`.
      const { id, server_label: label } = call.providerData ?? {};
      const calls = hostedCalls.get(context);
      if (!calls?.servers.has(getServerKey(agent, label)) || calls.approvals.get(id) === 'gate')
        return true;
      calls.approvals.set(id, 'host');
      return undefined;
    },
  );
}
