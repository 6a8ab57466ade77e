import type { ToolHandler } from '../tools/tool-invocation.ts';

// The source text of the handler that `@langchain/mcp-adapters` creates. It only calls `_callTool`.
const MCP_HANDLER =
  /^async \(args, _runManager, config\) => \{\s+return _callTool\(\{\s+invocation,\s+serverName,\s+inputSchema,\s+toolName: tool\.name,[\w\s,.:]+\}\);\s+\}$/;
const PROBE_MESSAGE = 'GATE name probe';
const PROBE_ERROR = new RegExp(`^Error calling tool (.*): Error: ${PROBE_MESSAGE}$`, 's');

function throwProbeError(): never {
  throw new Error(PROBE_MESSAGE);
}

/**
 * Returns the MCP server's own name for a tool, which only the closure of `handler` holds. The
 * handler names it in an error if its first step, reading `config.metadata`, fails. That step
 * precedes every hook, and no request can be built from the unreadable arguments.
 *
 * @returns `undefined`, without calling it, for any handler but that of `@langchain/mcp-adapters`.
 */
export async function readMcpToolName(handler: ToolHandler): Promise<string | undefined> {
  if (!MCP_HANDLER.test(Function.prototype.toString.call(handler))) return undefined;
  const args = new Proxy({}, { get: throwProbeError, ownKeys: throwProbeError });
  const config = Object.defineProperty({}, 'metadata', { get: throwProbeError });
  try {
    await handler(args, undefined, config);
  } catch (error) {
    return PROBE_ERROR.exec((error as Error).message)?.[1];
  }
  return undefined;
}
