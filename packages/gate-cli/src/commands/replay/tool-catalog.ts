import {
  matchesPattern,
  type GateConfig,
  type Policy,
  type ToolArgs,
} from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import {
  qualifyToolName,
  type CallRequest,
  type DescribedTool,
} from '@guarded-agents/gate-enforcement';
import { splitPrefixedToolName } from '@guarded-agents/gate-enforcement/internal';
import { PROXY_OPERATIONS } from '../../inputs/proxy-operations.ts';
import type { CallStep } from './trace.ts';

/** Frameworks replace the characters that providers forbid in a name, and join its parts by underscores. */
const normalizeName = (name: string): string => name.replace(/[^a-z0-9]+/gi, '_');

function listPolicyNames({ agentProfile, tools = {} }: GateConfig | Policy): string[] {
  const { allowedTools, forbiddenTools = [] } = agentProfile;
  return [...new Set([...allowedTools, ...forbiddenTools, ...Object.keys(tools)])];
}

/** Gives the proxy's operations the effect that the proxy gives them. */
export function addOperationDefaults(config: GateConfig): GateConfig {
  const prefixes = listPolicyNames(config).map((name) => name.slice(0, name.indexOf('/') + 1));
  const tools = { ...config.tools };
  for (const prefix of new Set(prefixes))
    for (const name of PROXY_OPERATIONS.map((operation) => prefix + operation))
      if (config.agentProfile.allowedTools.some((pattern) => matchesPattern(pattern, name)))
        tools[name] = { effect: 'read', ...tools[name] };
  return { ...config, tools };
}

/** Converts a call as the model wrote it into the call that an adapter would present. */
export class ToolCatalog {
  /** The tools that exist. Without a list, these are the ones that the policy names in full. */
  readonly names: readonly string[];
  readonly #policy: Policy;
  readonly #tools: ReadonlyMap<string, DescribedTool> | undefined;

  constructor(policy: Policy, tools: readonly DescribedTool[] | undefined) {
    this.#policy = policy;
    this.#tools = tools && new Map(tools.map((tool) => [tool.name, tool]));
    this.names =
      tools?.map(({ name }) => name) ??
      listPolicyNames(policy).filter((name) => !name.includes('*'));
  }

  toCallRequest({
    tool,
    args,
    isHandoff,
  }: CallStep): Pick<CallRequest, 'toolName' | 'toolArgs' | 'kind'> {
    if (isHandoff) return { toolName: tool, toolArgs: args, kind: 'handoff' };
    const toolName = this.#resolveName(tool);
    const described = this.#tools?.get(toolName);
    const toolArgs = applyDefaults(args, described?.parameters) as ToolArgs;
    // A sub-agent's own calls are not in the history, so its result stays untrusted like a tool's.
    return { toolName, toolArgs, kind: described?.kind === 'handoff' ? 'handoff' : undefined };
  }

  /** A history has an MCP tool's name without `server/`, or with the server as a prefix. */
  #resolveName(name: string): string {
    if (this.names.includes(name) || name.includes('/')) return name;
    const normalized = normalizeName(name);
    const matches = this.names.filter((qualified) => {
      const spellings = [
        qualified.slice(qualified.indexOf('/') + 1),
        qualified,
        `mcp_${qualified}`,
      ];
      return qualified.includes('/') && spellings.map(normalizeName).includes(normalized);
    });
    if (matches.length === 1) return matches[0] as string;
    const { allowedTools } = this.#policy.agentProfile;
    if (this.#tools || matches.length > 0) return name;
    const split = splitPrefixedToolName(name.replace(/^mcp_+/, ''), this.#policy);
    if (split) return qualifyToolName(split.serverName, split.toolName.replace(/^_/, ''));
    if (allowedTools.some((pattern) => matchesPattern(pattern, name))) return name;
    const candidates = allowedTools
      .map((pattern) => ({ pattern, qualified: pattern.slice(0, pattern.indexOf('/') + 1) + name }))
      .filter(({ pattern, qualified }) => matchesPattern(pattern, qualified));
    return candidates.length === 1 ? (candidates[0]?.qualified as string) : name;
  }
}

/** Fills in the defaults of a JSON Schema, as a framework's parser does. */
function applyDefaults(value: unknown, schema: unknown): unknown {
  if (!isPlainObject(schema)) return value;
  if (value === undefined) return schema.default;
  if (Array.isArray(value)) return value.map((item) => applyDefaults(item, schema.items));
  if (!isPlainObject(value) || !isPlainObject(schema.properties)) return value;
  const given = new Map(Object.entries(value));
  const filled = Object.entries(schema.properties)
    .map(([key, member]) => [key, applyDefaults(given.get(key), member)] as const)
    .filter(([, member]) => member !== undefined);
  return { ...value, ...Object.fromEntries(filled) };
}
