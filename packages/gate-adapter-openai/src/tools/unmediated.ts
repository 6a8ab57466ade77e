import { matchesPattern, type Policy } from '@guarded-agents/gate-core';
import type { Run, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { isInstanceOf } from '../compat/builds.ts';
import type { AnyAgent, AnyTool } from '../sdk-types.ts';
import { getHostedServer } from './hosted-mcp.ts';

/** A tool that runs where GATE cannot decide, under its name in `unmediatedTools`. */
type Unmediated = readonly [name: string, reason: string];

/** The fields of `modelSettings.providerData`, or of its extra body, that can supply tools. */
interface RequestBody {
  readonly tools?: { type?: string; name?: string; server_label?: string }[];
  readonly web_search_options?: unknown;
  readonly prompt?: unknown;
}

const HOSTED = 'it runs at the provider';
const IN_REQUEST = 'modelSettings.providerData passes it to the provider';
const OPAQUE =
  'its `invoke` was replaced, or comes from another copy of the SDK, so the arguments of its handler are not visible';

/** @param tool A tool that `guardFunction` does not guard. */
export function findUnmediated(tool: AnyTool, policy: Policy): Unmediated | undefined {
  const { type, name } = tool;
  if (type === 'function') return [name, OPAQUE];
  if (type === 'computer' || type === 'apply_patch') return undefined;
  if (type === 'shell') return tool.shell ? undefined : [name, HOSTED];
  if (type !== 'hosted_tool') return [name, `its type "${String(type)}" is unknown`];
  // A search only loads definitions, and each tool that it finds is guarded when it is called.
  if (tool.providerData?.type === 'tool_search') return undefined;
  const label = getHostedServer(tool)?.server_label;
  if (label === undefined) return [name, HOSTED];
  const accepted = [label, `${label}/*`].find((candidate) =>
    policy.unmediatedTools?.some((pattern) => matchesPattern(pattern, candidate)),
  );
  return accepted === undefined ? undefined : [accepted, HOSTED];
}

/**
 * Checks the tools that reach the provider through a stored prompt, model settings or the model.
 * @param run A run whose model has these tools, and whose input is then untrusted.
 * @throws AdapterError unless `unmediatedTools` names each of them.
 */
export function acceptHiddenTools(
  enforcement: ToolEnforcement,
  { prompt, model, modelSettings }: Partial<Pick<AnyAgent, 'prompt' | 'model' | 'modelSettings'>>,
  run?: Run,
): void {
  const acceptTool = (...tool: Unmediated) => enforcement.acceptUnmediated(...tool, run);
  const data = modelSettings?.providerData;
  const bodies = [data, data?.extra_body, data?.extraBody].filter(Boolean) as RequestBody[];
  for (const body of bodies) {
    for (const tool of [body.tools ?? []].flat())
      acceptTool(tool.server_label ?? tool.name ?? tool.type ?? 'tools', IN_REQUEST);
    if (body.web_search_options) acceptTool('web_search', IN_REQUEST);
  }
  if (prompt || bodies.some((body) => body.prompt))
    acceptTool('prompt', 'a stored prompt can supply hosted tools');
  if (isInstanceOf(model, 'OpenAIHostedMultiAgentModel'))
    acceptTool('hosted_multi_agent', 'this model runs agents at the provider');
}
