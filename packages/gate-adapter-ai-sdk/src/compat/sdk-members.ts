import { PatchRegistry } from '@guarded-agents/gate-enforcement';
import { experimental_toolCaller, toolSearch, type Tool, type ToolSet } from 'ai';

export const sdk = new PatchRegistry('ai', import.meta.url);

const TOOL_SEARCH = Symbol.for('vercel.ai.toolSearch');
const UNNAMED_MCP_CLIENT = 'ai-sdk-mcp-client';

/** A tool such as code mode, whose handler the SDK creates at each step with `bind`. */
export interface ToolCaller {
  readonly type: string;
  readonly bind?: (tools: ToolSet) => Tool;
}

export function getToolCaller(tool: Tool): ToolCaller | undefined {
  return (tool as { experimental_toolCaller?: ToolCaller }).experimental_toolCaller;
}

export function setToolCaller(tool: Tool, caller: ToolCaller): void {
  Object.defineProperty(tool, 'experimental_toolCaller', { value: caller });
}

export function isToolSearch(tool: Tool): boolean {
  return TOOL_SEARCH in tool;
}

/** Reads the metadata of `@ai-sdk/mcp`. `clientName` is absent if the host named no client. */
export function getMcpIdentity(tool: Tool): { clientName?: string; toolName: string } | undefined {
  const { clientName, toolName } = tool.metadata ?? {};
  if (typeof clientName !== 'string' || typeof toolName !== 'string') return undefined;
  return clientName === UNNAMED_MCP_CLIENT ? { toolName } : { clientName, toolName };
}

/** @throws AdapterError if the installed SDK marks its tools in another way. */
export function assertToolMembers(): void {
  if (!isToolSearch(toolSearch()))
    throw sdk.createVersionError(`toolSearch() to have ${TOOL_SEARCH.toString()}`);
  if (
    !getToolCaller(experimental_toolCaller({} as Tool, { type: 'local', bind: () => ({}) as Tool }))
  )
    throw sdk.createVersionError('a tool caller to have the property experimental_toolCaller');
}
