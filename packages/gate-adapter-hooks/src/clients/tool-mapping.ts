import { qualifyToolName } from '@guarded-agents/gate-enforcement';
import type { CanonicalCall, HookInput } from '../hook-client.ts';
import { getObject, getOptionalString, getString, toAbsolutePath } from '../hook-input.ts';

/** The names that built-in tools are mapped to. */
export const CANONICAL_TOOL_NAMES = [
  'shell',
  'powershell',
  'read',
  'search',
  'write',
  'edit',
  'fetch',
  'web_search',
  'agent',
  'skill',
  'plan',
];

export const EDIT_KEYS = { oldText: 'old_string', newText: 'new_string' };

export type ToolMapper = (toolInput: HookInput, cwd: string) => CanonicalCall;

/**
 * Creates a call whose `canonicalArgs` replace the client's `replacedKeys`. Other arguments are
 * kept, but cannot override a canonical one.
 */
export function createCall(
  toolName: string,
  toolInput: HookInput,
  canonicalArgs: HookInput = {},
  replacedKeys: readonly string[] = [],
): CanonicalCall {
  const kept = Object.entries(toolInput).filter(
    ([key]) => !replacedKeys.includes(key) && !Object.hasOwn(canonicalArgs, key),
  );
  const defined = Object.entries(canonicalArgs).filter(([, value]) => value !== undefined);
  return { toolName, toolArgs: Object.fromEntries([...defined, ...kept]) };
}

/** Maps a tool whose arguments keep their names. */
export function mapToolName(toolName: string): ToolMapper {
  return (toolInput) => createCall(toolName, toolInput);
}

/** Maps each of the client's tools that only change its own state to `plan`. */
export function mapPlanTools(names: readonly string[]): Record<string, ToolMapper> {
  return Object.fromEntries(
    names.map((tool) => [tool, (toolInput) => createCall('plan', toolInput, { tool })]),
  );
}

export function mapShellTool(toolName: string, directoryKey?: string): ToolMapper {
  return (toolInput, cwd) => {
    const command = getString(toolInput, 'command');
    const directory = directoryKey && getOptionalString(toolInput, directoryKey);
    const canonicalArgs = { command, cwd: toAbsolutePath(directory ?? '', cwd) };
    return createCall(toolName, toolInput, canonicalArgs, directoryKey ? [directoryKey] : []);
  };
}

/**
 * Maps a tool whose `pathKey` becomes the absolute `path`. Only `search` may omit it.
 *
 * @param renamedKeys - The client's key for each other canonical argument.
 * @param resolvePath - Returns the absolute path that the client opens.
 */
export function mapFileTool(
  toolName: 'read' | 'search' | 'write' | 'edit',
  pathKey: string,
  renamedKeys: Readonly<Record<string, string>> = {},
  resolvePath = toAbsolutePath,
): ToolMapper {
  return (toolInput, cwd) => {
    const path = (toolName === 'search' ? getOptionalString : getString)(toolInput, pathKey);
    const renamed = Object.entries(renamedKeys).map(([name, key]) => [name, toolInput[key]]);
    // Clients trim a path before they open it.
    const canonicalArgs = {
      path: resolvePath(path?.trim() ?? '', cwd),
      ...(Object.fromEntries(renamed) as HookInput),
    };
    return createCall(toolName, toolInput, canonicalArgs, [pathKey, ...Object.values(renamedKeys)]);
  };
}

/** Maps a read of an MCP resource to `server/resources.read`, so that the server's rules cover it. */
export function mapResourceRead(toolInput: HookInput): CanonicalCall {
  const toolName = qualifyToolName(getString(toolInput, 'server').trim(), 'resources.read');
  return createCall(toolName, toolInput, { uri: getString(toolInput, 'uri').trim() }, ['server']);
}

/** Maps a built-in tool by `mappers`, and `mcp__server__tool` to `server/tool`. Others keep their name. */
export function mapCall(
  mappers: Readonly<Record<string, ToolMapper>>,
  input: HookInput,
  cwd: string,
): CanonicalCall {
  const name = getString(input, 'tool_name');
  const toolInput = getObject(input, 'tool_input');
  const mapper = Object.hasOwn(mappers, name) ? mappers[name] : undefined;
  if (mapper) return mapper(toolInput, cwd);
  const [, serverName, toolName] = /^mcp__(.+?)__(.+)$/s.exec(name) ?? [];
  return createCall(
    serverName && toolName ? qualifyToolName(serverName, toolName) : name,
    toolInput,
  );
}
