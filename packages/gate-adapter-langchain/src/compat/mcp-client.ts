import { AdapterError, type ToolArgs } from '@guarded-agents/gate-core';
import { isDeepEqual } from '@guarded-agents/gate-core/internal';
import { getCurrentScope, PatchRegistry } from '@guarded-agents/gate-enforcement';
import { splitPrefixedToolName } from '@guarded-agents/gate-enforcement/internal';
import {
  getActiveEnforcements,
  getEnclosingInvocation,
  runCheck,
  type ActiveEnforcement,
} from '../context.ts';
import { executeCall } from '../tools/execute-call.ts';
import type { HandlerCall } from '../tools/tool-invocation.ts';
import { getPolicyName } from '../tools/tool-name.ts';
import { listPrototypes } from './builds.ts';
import { readMcpToolName } from './mcp-tool-name.ts';
import { isMcpTool, type Tool } from './tool-kinds.ts';

const MCP_CLIENT = '@modelcontextprotocol/client';
const patches = new PatchRegistry(MCP_CLIENT, import.meta.url);

type Request = { readonly name: string; readonly arguments?: ToolArgs };

/**
 * Prepares the check of the request that an MCP tool is about to send.
 *
 * @throws AdapterError if the tool's name is ambiguous, or its requests cannot be intercepted.
 */
export async function prepareMcpCall(
  { tool, handler }: HandlerCall,
  enforcements: readonly ActiveEnforcement[],
): Promise<void> {
  const isPatched = await patchMcpClient();
  const serverToolName = await readMcpToolName(handler);
  if (serverToolName !== undefined) assertMcpToolName(enforcements, tool, serverToolName);
  if (isPatched) return;
  const reason = `${MCP_CLIENT} is not installed`;
  runCheck(enforcements, (enforcement) =>
    enforcement.acceptUnmediated(getPolicyName(tool, enforcement.policy), reason),
  );
}

/**
 * Patches `callTool`. Only there is the request visible, with the arguments that
 * `beforeToolCall` rewrote.
 *
 * @returns False if the client package is not installed.
 */
async function patchMcpClient(): Promise<boolean> {
  let imported: object;
  try {
    // Bundlers accept a missing import only inside `try`.
    imported = await import('@modelcontextprotocol/client');
  } catch {
    return false;
  }
  for (const prototype of listPrototypes(MCP_CLIENT, imported, 'Client'))
    patches.patchMethod(prototype, 'callTool', interceptRequest);
  return true;
}

/**
 * @param serverToolName - The name by which the tool's server lists it.
 * @throws AdapterError if the policy matches `tool` as a tool of another server.
 */
function assertMcpToolName(
  enforcements: readonly ActiveEnforcement[],
  tool: Tool,
  serverToolName: string,
): void {
  runCheck(enforcements, ({ policy }) => {
    const split = splitPrefixedToolName(tool.name, policy);
    if (!split || split.toolName === serverToolName) return;
    throw new AdapterError(
      `The MCP tool name "${tool.name}" is ambiguous: the policy matches it as "${split.toolName}" of the server "${split.serverName}", but its server calls it "${serverToolName}". Set prefixToolNameWithServerName, and name the tool's own server in the policy.`,
    );
  });
}

function interceptRequest(_client: object, [request]: [Request], proceed: () => unknown): unknown {
  const invocation = getEnclosingInvocation();
  if (!invocation || !isMcpTool(invocation.tool)) return proceed();
  const { tool, config } = invocation;
  const enforcements = getActiveEnforcements(tool, config);
  assertMcpToolName(enforcements, tool, request.name);
  const args = request.arguments ?? {};
  // `beforeToolCall` may have mutated the tool's input, so compare with the evaluated copy.
  if (isDeepEqual(args, getCurrentScope()?.call?.action.toolArgs)) return proceed();
  return executeCall(
    { ...invocation, args, handler: () => proceed(), isRewritten: true },
    enforcements,
  );
}
