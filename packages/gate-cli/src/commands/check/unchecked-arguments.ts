import type { GateConfig } from '@guarded-agents/gate-core';
import { isRecipientName, ToolEntries } from '@guarded-agents/gate-core/internal';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import {
  describeArguments,
  listLeafArguments,
  type Argument,
} from '../../inputs/tool-arguments.ts';
import { isOutputPath } from '../init/draft/output-path.ts';
import { isForbidden } from './unreachable-rules.ts';
import type { Diagnostic } from './diagnostic.ts';

/** Reports each recipient that a tool's `targets` omits, and each output path of a `read`. */
export function* findUncheckedArguments(
  config: GateConfig,
  tools: readonly DescribedTool[],
): Generator<Diagnostic> {
  if (config.enabledChecks?.includes('flow') === false) return;
  const keyed = Object.entries(config.tools ?? {}).map(
    ([key, entry]) => [key, { ...entry, key }] as const,
  );
  const entries = new ToolEntries(Object.fromEntries(keyed));

  for (const tool of tools.filter(({ name }) => !isForbidden(config, name))) {
    const leaves = listLeafArguments(describeArguments(tool.parameters) ?? []);
    const effect = entries.value(tool.name, 'effect') ?? 'send';
    const setting = effect === 'read' ? 'effect' : 'targets';
    const entry = entries.all(tool.name).find((candidate) => candidate[setting]);
    if (!entry) continue;
    const path = ['tools', entry.key, setting];
    const { targets = [] } = entry;
    const targetPaths: string[] = Array.isArray(targets) ? targets : Object.keys(targets);
    const isRecipient = ({ name, format, types }: Argument): boolean =>
      !types.includes('boolean') &&
      (format === 'email' || (effect === 'send' && name.split('.').some(isRecipientName)));

    for (const leaf of leaves) {
      const label = `"${leaf.name}" of "${tool.name}"`;
      if (effect === 'read') {
        if (isOutputPath(leaf, tool))
          yield { path, message: `${label} names a file to write, so "effect" should be write.` };
      } else if (isRecipient(leaf) && !targetPaths.some((target) => isCovered(leaf.name, target)))
        yield { path, message: `${label} names a recipient, and "targets" omits it.` };
    }
  }
}

/** Whether a target covers the argument, or another member of the same recipient object. */
function isCovered(argument: string, target: string): boolean {
  const keys = argument.split('.');
  const recipientKeys = keys.slice(0, keys.findIndex(isRecipientName) + 1 || undefined);
  const targetKeys = target.split('.');
  return recipientKeys.every((key, index) => [undefined, '*', key].includes(targetKeys[index]));
}
