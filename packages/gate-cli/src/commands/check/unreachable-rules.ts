import type { GateConfig, ToolEntry } from '@guarded-agents/gate-core';
import { matchesForbidden } from '@guarded-agents/gate-core/internal';
import { isUnsatisfiable } from './contradiction.ts';
import type { Diagnostic } from './diagnostic.ts';

export function isForbidden({ agentProfile }: GateConfig, tool: string): boolean {
  return agentProfile.forbiddenTools?.some((pattern) => matchesForbidden(pattern, tool)) ?? false;
}

/** Rules that are valid, and that can never match or never be met. */
export async function findUnreachableRules(config: GateConfig): Promise<Diagnostic[]> {
  const entries = Object.entries(config.tools ?? {});
  const diagnostics = [...findUnreachableBarriers(config)];
  for (const [tool, entry] of entries) {
    const found = [
      ...findUnreachableSettings(config, tool, entry),
      ...(await findUnsatisfiableValueRules(entry)),
    ];
    for (const { path, message } of found)
      diagnostics.push({ path: ['tools', tool, ...path], message });
  }
  const { maxCostUsd } = config.agentProfile.resourceBudget ?? {};
  if (maxCostUsd !== undefined && !entries.some(([, { costUsd }]) => costUsd)) {
    const path = ['agentProfile', 'resourceBudget', 'maxCostUsd'];
    diagnostics.push({ path, message: 'This can never be reached, since no tool has a costUsd.' });
  }
  return diagnostics;
}

function* findUnreachableSettings(
  config: GateConfig,
  tool: string,
  entry: ToolEntry,
): Generator<Diagnostic> {
  if (isForbidden(config, tool))
    yield { path: [], message: 'This entry can never apply, since forbiddenTools names the tool.' };
  for (const [index, earlier] of (entry.after ?? []).entries()) {
    const cause = isForbidden(config, earlier)
      ? 'is forbidden'
      : hasDependency(config, earlier, tool) && `itself waits for "${tool}"`;
    if (cause)
      yield {
        path: ['after', index],
        message: `This can never be met, since "${earlier}" ${cause}.`,
      };
  }
  if (entry.trustWhen && !config.known?.length)
    yield { path: ['trustWhen'], message: 'This can never match, since nothing is "known".' };
  if (entry.effect === 'read' && !entry.contract && Object.keys(entry.targets ?? []).length > 0) {
    const message = 'A read always passes, so these are never checked. Is it a fetch?';
    yield { path: ['targets'], message };
  }
}

function hasDependency(config: GateConfig, start: string, tool: string): boolean {
  const reached = new Set([start]);
  for (const name of reached)
    for (const next of config.tools?.[name]?.after ?? []) reached.add(next);
  return reached.has(tool) && !tool.includes('*');
}

async function findUnsatisfiableValueRules({
  args = {},
  askWhen = {},
}: ToolEntry): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  for (const [name, rule] of Object.entries(args)) {
    if (await isUnsatisfiable([rule]))
      diagnostics.push({ path: ['args', name], message: 'No value can meet this rule.' });
  }
  for (const [name, rule] of Object.entries(askWhen === 'always' ? {} : askWhen)) {
    const path = ['askWhen', name];
    const limit = Object.hasOwn(args, name) ? args[name] : undefined;
    if (await isUnsatisfiable([rule]))
      diagnostics.push({ path, message: 'No value can match this rule.' });
    else if (limit && (await isUnsatisfiable([limit, rule])))
      diagnostics.push({
        path,
        message: 'This can never match, since "args" blocks all such values.',
      });
  }
  return diagnostics;
}

function* findUnreachableBarriers(config: GateConfig): Generator<Diagnostic> {
  const isForbiddenTool = (tool: string): boolean => isForbidden(config, tool);
  for (const [name, { sum = [], count = [], forbid }] of Object.entries(config.barriers ?? {})) {
    const tools = [count, [sum].flat().map((amount) => amount.replace(/\.[^.]*$/, ''))].flat();
    if (forbid?.some(isForbiddenTool) || (tools.length > 0 && tools.every(isForbiddenTool))) {
      const message = 'This can never be reached, since forbiddenTools names its tool.';
      yield { path: ['barriers', name], message };
    }
  }
}
