import { qualifyToolName } from '@guarded-agents/gate-enforcement';
import type { Tool } from 'ai';
import { getMcpIdentity } from '../compat/sdk-members.ts';

/** Returns the tool's key in its set, or `client/tool` for a tool of a named MCP client. */
export function getPolicyName(key: string, tool: Tool): string {
  const mcp = getMcpIdentity(tool);
  if (mcp?.clientName !== undefined) return qualifyToolName(mcp.clientName, mcp.toolName);
  // A server that lists `files/read` must not match the patterns of the client named `files`.
  return mcp ? key.replace(mcp.toolName, (name) => name.replaceAll('/', '_')) : key;
}
