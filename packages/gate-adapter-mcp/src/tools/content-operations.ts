import { matchesPattern, type GateConfig } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { getPolicyName, type Server } from '../servers/server-spec.ts';

/** Reading a resource and getting a prompt are decided as calls of tools with these names. */
export const READ_RESOURCE = 'resources.read';
export const GET_PROMPT = 'prompts.get';
export type ContentOperation = typeof READ_RESOURCE | typeof GET_PROMPT;

/** The operation that must be allowed for a client to see each list. */
export const LIST_OPERATIONS: Partial<Record<string, ContentOperation>> = {
  'resources/list': READ_RESOURCE,
  'resources/templates/list': READ_RESOURCE,
  'prompts/list': GET_PROMPT,
};

export const listOperationNames = (servers: readonly Server[]): string[] =>
  servers.flatMap((server) =>
    [READ_RESOURCE, GET_PROMPT].map((name) => getPolicyName(server, name)),
  );

/** Gives each allowed operation the effect `read`, unless its own entry in `config` has another. */
export function addOperationDefaults(config: GateConfig, servers: readonly Server[]): GateConfig {
  // The monitor reports an invalid policy.
  const allowedTools: unknown = config?.agentProfile?.allowedTools;
  if (!Array.isArray(allowedTools) || !isPlainObject(config.tools ?? {})) return config;
  const tools = { ...config.tools };
  for (const name of listOperationNames(servers))
    if (allowedTools.some((pattern) => matchesPattern(String(pattern), name)))
      tools[name] = { effect: 'read', ...tools[name] };
  return { ...config, tools };
}
