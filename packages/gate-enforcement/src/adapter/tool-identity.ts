import type { Policy } from '@guarded-agents/gate-core';

/**
 * Returns the policy name of a tool that belongs to a server or a namespace: `server/tool`.
 * A slash in either part becomes `_`, since it would change which patterns match.
 *
 * @param serverName - The name that the host gave the server, never one that the server reports.
 * @param toolName - The server's name for the tool.
 */
export function qualifyToolName(serverName: string, toolName: string): string {
  return `${serverName.replaceAll('/', '_')}/${toolName.replaceAll('/', '_')}`;
}

/**
 * Splits `[prefix__]server_tool` at a server that the policy names: the leftmost, then the longest.
 * A server chooses its tool names, so the caller must check `toolName` against the request it sends.
 *
 * @param prefixedName - The framework's name for the tool.
 * @param policy - Supplies the server names, as in the pattern `files/*`.
 * @returns `undefined` if `prefixedName` contains no server of the policy.
 */
export function splitPrefixedToolName(
  prefixedName: string,
  { agentProfile, subAgents = {}, tools, barriers = {} }: Policy,
): { serverName: string; toolName: string } | undefined {
  const [match] = [
    ...[agentProfile, ...Object.values(subAgents)].flatMap(
      ({ allowedTools = [], forbiddenTools = [] }) => [allowedTools, forbiddenTools],
    ),
    ...Object.values(barriers).flatMap(({ sum = [], count = [], forbid = [] }) => [
      sum,
      count,
      forbid,
    ]),
    Object.keys(tools),
  ]
    .flat()
    .filter((pattern) => pattern.includes('/'))
    .map((pattern) => pattern.slice(0, pattern.indexOf('/')))
    .map((serverName) => ({ serverName, index: `__${prefixedName}`.indexOf(`__${serverName}_`) }))
    .filter(({ index }) => index >= 0)
    .sort((a, b) => a.index - b.index || b.serverName.length - a.serverName.length);
  if (!match) return undefined;
  const { serverName, index } = match;
  return { serverName, toolName: prefixedName.slice(index + serverName.length + 1) };
}
