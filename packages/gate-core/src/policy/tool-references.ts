import type { ConfigIssue } from '../errors/config-error.ts';
import { listToolPathSplits } from '../stages/barriers/barrier.ts';
import { isPlainObject } from '../values/json.ts';

/** A setting that names a tool. */
export interface ToolReference {
  readonly path: ConfigIssue['path'];
  /** Names or patterns. `tool.path` has several, since a tool's name may contain dots. */
  readonly names: readonly string[];
  /** The list or map that holds the reference. */
  readonly group: string;
}

// The policy may have failed its schema, whose issues are reported together with these.
export const toRecord = (value: unknown): Record<string, unknown> =>
  isPlainObject(value) ? value : {};
export const toStrings = (value: unknown): string[] =>
  [value].flat().filter((item) => typeof item === 'string');

/** Every setting that names a tool, except the agent's own `allowedTools`. */
export function listToolReferences(config: unknown): ToolReference[] {
  const { agentProfile, subAgents, tools, barriers } = toRecord(config);
  const references: ToolReference[] = [];
  const add = (owner: unknown, ownerPath: string[], key: string): void => {
    const [setting, path] = [toRecord(owner)[key], [...ownerPath, key]];
    toStrings(setting).forEach((text, index) => {
      const prefixes = ['sum', 'from'].includes(key) ? listToolPathSplits(text) : [];
      const names = [...prefixes.map(({ tool }) => tool), ...(key === 'sum' ? [] : [text])];
      const itemPath = Array.isArray(setting) ? [...path, index] : path;
      if (names.length > 0) references.push({ path: itemPath, names, group: path.join('.') });
    });
  };

  add(agentProfile, ['agentProfile'], 'forbiddenTools');
  for (const [name, access] of Object.entries(toRecord(subAgents)))
    for (const key of ['allowedTools', 'forbiddenTools']) add(access, ['subAgents', name], key);
  for (const [name, entry] of Object.entries(toRecord(tools))) {
    references.push({ path: ['tools', name], names: [name], group: 'tools' });
    add(entry, ['tools', name], 'after');
    for (const [argument, rule] of Object.entries(toRecord(toRecord(entry).targets)))
      add(rule, ['tools', name, 'targets', argument], 'from');
  }
  for (const [name, barrier] of Object.entries(toRecord(barriers)))
    for (const key of ['count', 'forbid', 'sum']) add(barrier, ['barriers', name], key);
  return references;
}
