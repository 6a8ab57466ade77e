import { ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { qualifyToolName, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { RunContext, RunToolApprovalItem } from '@openai/agents-core';
import { loops } from '../runs/run-context.ts';
import type { AnyAgent, AnyTool } from '../sdk-types.ts';
import { getSharedMap } from '../shared-state.ts';
import { parseRawInput, ToolGuard } from './tool-guard.ts';

type Filter = { readonly tool_names?: readonly string[] };
export type Verdict = { readonly approve: boolean; readonly reason?: string };

/** The provider's settings for a hosted MCP server. */
interface Server {
  readonly server_label: string;
  readonly require_approval?: 'always' | 'never' | { always?: Filter; never?: Filter };
  readonly on_approval?: (context: RunContext, item: RunToolApprovalItem) => Promise<Verdict>;
}

interface HostedCalls {
  /** The guarded servers as the host configured them, by `getServerKey`. */
  readonly servers: Map<string, Server>;
  /** By request id: whether only the host has approved the call, or GATE has too. */
  readonly approvals: Map<unknown, 'host' | 'gate'>;
}

const NO_HANDLER: Verdict = {
  approve: false,
  reason: 'The server requires approval for this tool, and has no onApproval handler.',
};

/** The hosted MCP calls of each `RunContext`, which may outlive a run. */
export const hostedCalls = getSharedMap<RunContext, HostedCalls>('hosted-calls');

export const getServerKey = (agent: AnyAgent, label: unknown): string =>
  JSON.stringify([agent.name, label]);

export function getHostedServer(tool: AnyTool): Server | undefined {
  return tool.type === 'hosted_tool' && tool.providerData?.type === 'mcp'
    ? (tool.providerData as Server)
    : undefined;
}

export function registerHostedServer(tool: AnyTool, agent: AnyAgent, context: RunContext): void {
  const server = getHostedServer(tool);
  if (!server) return;
  const { servers } = hostedCalls.getOrInsert(context, {
    servers: new Map(),
    approvals: new Map(),
  });
  servers.set(getServerKey(agent, server.server_label), server);
}

/** Makes the provider request approval before each call, which is when GATE decides. */
export function guardHostedServer(server: Server, enforcement: ToolEnforcement): object {
  const hostInterrupts = server.require_approval !== 'never' && !server.on_approval;
  const interrupts = hostInterrupts || enforcement.policy.onEscalate === 'pause';
  const onApproval: Server['on_approval'] = async (context, item) =>
    (await decideHostedCall(enforcement, context, item, server)) ?? NO_HANDLER;
  return {
    providerData: {
      ...server,
      require_approval: 'always',
      // A handler cannot leave a call pending. Without one the SDK interrupts, and the run decides.
      get on_approval() {
        return interrupts && loops.getStore()?.root ? undefined : onApproval;
      },
    },
  };
}

/**
 * Returns `undefined` if the call stays pending, for the host's approval or in a pause.
 * @param inlineServer Given by the `on_approval` handler, where the call cannot pause.
 */
export async function decideHostedCall(
  enforcement: ToolEnforcement,
  context: RunContext,
  item: RunToolApprovalItem,
  inlineServer?: Server,
): Promise<Verdict | undefined> {
  const request = item.rawItem.providerData as Record<string, string>;
  const { id, name = '', arguments: text, server_label: label } = request;
  const calls = hostedCalls.get(context);
  const server = inlineServer ?? calls?.servers.get(getServerKey(item.agent, label));
  if (!server) return undefined;
  const toolName = qualifyToolName(server.server_label, name);
  const guard = new ToolGuard(enforcement, item.agent, toolName);
  const needsHost =
    requiresHostApproval(server, name) && !calls?.approvals.has(id) && !guard.findRequest(id);
  if (needsHost && !server.on_approval) return undefined;

  const hostVerdict = needsHost ? await server.on_approval?.(context, item) : undefined;
  if (hostVerdict && !hostVerdict.approve) return hostVerdict;

  const call = { input: parseRawInput(text), callId: id };
  if (!inlineServer && (await guard.mustPause(call))) return undefined;
  const admitted = await guard.authorize(call);
  if (admitted instanceof ToolExecutionBlocked)
    return { approve: false, reason: guard.formatRefusal(admitted) };
  calls?.approvals.set(id, 'gate');
  await admitted.finish(undefined, { checked: true });
  admitted.run.read([{ role: 'unknown', origin: `the result of ${toolName}` }]);
  return hostVerdict ?? { approve: true };
}

// Only the provider knows which tools are read-only, so a `read_only` filter exempts none here.
function requiresHostApproval({ require_approval: rule = 'never' }: Server, name: string): boolean {
  if (typeof rule === 'string') return rule === 'always';
  return rule.always?.tool_names?.includes(name) || !rule.never?.tool_names?.includes(name);
}
