import { matchesPattern, type GateConfig, type ToolEntry } from '@guarded-agents/gate-core';
import {
  isPlainObject,
  matchesForbidden,
  suggestName,
  ToolEntries,
} from '@guarded-agents/gate-core/internal';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { describeArguments, type Argument } from '../../inputs/tool-arguments.ts';
import { isForbidden } from './unreachable-rules.ts';
import type { Diagnostic } from './diagnostic.ts';

/** Allowed tools that the policy does not describe. Without a list, those that it names in full. */
export function findUndescribedTools(
  config: GateConfig,
  tools?: readonly DescribedTool[],
): Diagnostic[] {
  if (config.enabledChecks?.includes('flow') === false) return [];
  const { allowedTools } = config.agentProfile;
  const entries = new ToolEntries(config.tools ?? {});
  const names =
    tools?.map(({ name }) => name) ?? allowedTools.filter((name) => !name.includes('*'));
  return names.flatMap((name) => {
    if (entries.all(name).length > 0 || isForbidden(config, name)) return [];
    const index = allowedTools.findIndex((pattern) => matchesPattern(pattern, name));
    const message = `"${name}" has no entry under "tools", so it counts as a write whose arguments are all targets.`;
    return index < 0 ? [] : { path: ['agentProfile', 'allowedTools', index], message };
  });
}

/** Names of tools and of arguments that the agent does not have. */
export function* findUnknownNames(
  config: GateConfig,
  tools: readonly DescribedTool[],
): Generator<Diagnostic> {
  const names = tools.map(({ name }) => name);
  const schemas = new Map(tools.map((tool) => [tool.name, describeArguments(tool.parameters)]));
  const listMatchingTools = (pattern: string, test = matchesPattern): string[] =>
    schemas.has(pattern) ? [pattern] : names.filter((name) => test(pattern, name));
  const formatUnknownTool = (pattern: string): string =>
    `No tool matches "${pattern}".${pattern.includes('*') ? '' : suggestName(pattern, names)}`;
  const checkArgument = (tool: string, path: string): string | undefined =>
    describeMissingArgument(tool, schemas.get(tool), path);

  for (const key of ['allowedTools', 'forbiddenTools'] as const) {
    const test = key === 'allowedTools' ? matchesPattern : matchesForbidden;
    for (const [index, pattern] of (config.agentProfile[key] ?? []).entries()) {
      if (listMatchingTools(pattern, test).length === 0)
        yield { path: ['agentProfile', key, index], message: formatUnknownTool(pattern) };
    }
  }
  for (const [pattern, entry] of Object.entries(config.tools ?? {})) {
    const described = listMatchingTools(pattern).filter((name) => !isForbidden(config, name));
    if (listMatchingTools(pattern).length === 0)
      yield { path: ['tools', pattern], message: formatUnknownTool(pattern) };
    for (const [argument, path] of listReferencedArguments(entry)) {
      const messages = described.flatMap((tool) => checkArgument(tool, argument) ?? []);
      // An absent target is empty, so a pattern may name one that only some of its tools have.
      if (path[0] === 'targets' && messages.length < described.length) continue;
      for (const message of messages) yield { path: ['tools', pattern, ...path], message };
    }
  }
  for (const [name, { sum = [] }] of Object.entries(config.barriers ?? {})) {
    for (const amount of [sum].flat()) {
      const tool = names.find((candidate) => amount.startsWith(`${candidate}.`));
      const message = tool && checkArgument(tool, amount.slice(tool.length + 1));
      if (message) yield { path: ['barriers', name, 'sum'], message };
    }
  }
}

function* listReferencedArguments(entry: ToolEntry): Generator<[string, Diagnostic['path']]> {
  for (const key of ['args', 'askWhen', 'targets'] as const) {
    const setting = entry[key];
    if (isPlainObject(setting)) for (const name of Object.keys(setting)) yield [name, [key, name]];
    else if (Array.isArray(setting))
      for (const [index, name] of setting.entries()) yield [String(name), [key, index]];
  }
  for (const [name, settings] of Object.entries(entry.contract ?? {})) {
    const named = isPlainObject(settings) ? [settings.arg ?? []].flat() : [];
    for (const argument of named)
      if (typeof argument === 'string') yield [argument, ['contract', name, 'arg']];
  }
}

function describeMissingArgument(
  tool: string,
  top: readonly Argument[] | undefined,
  path: string,
): string | undefined {
  let members = top;
  if (members?.some(({ name }) => name === path)) return undefined;
  for (const key of path.split('.').filter((part) => !/^\d+$/.test(part))) {
    if (!members || key === '*') return undefined;
    const found = members.filter(({ name }) => name === key);
    const names = members.map(({ name }) => name);
    if (found.length === 0) return `"${tool}" has no argument "${path}".${suggestName(key, names)}`;
    const closed = found.every((member) => member.members);
    members = closed ? found.flatMap((member) => member.members ?? []) : undefined;
  }
  return undefined;
}
