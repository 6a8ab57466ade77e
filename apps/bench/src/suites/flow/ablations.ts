import type { StepDecision } from '@guarded-agents/gate-cli/replay';
import type { GateConfig, ToolEntry } from '@guarded-agents/gate-core';
import { combineFindings } from '@guarded-agents/gate-core/internal';
import type { Decisions } from './scoring.ts';

export const RULES = ['target', 'link', 'wording', 'destroy', 'private'];

/** The decisions that would stand if one rule's findings were ignored. */
export function omitRule(decisions: readonly StepDecision[], rule: string): Decisions {
  return decisions.map(({ step, findings }) => ({
    step,
    decision: combineFindings(findings.filter((finding) => finding.rule !== rule)).decision,
  }));
}

/** The same policy without `known`, `trustWhen` and `from`. */
export function createBasicPolicy({
  known: _known,
  tools = {},
  ...config
}: GateConfig): GateConfig {
  const simplifyEntry = ({ trustWhen: _trustWhen, ...entry }: ToolEntry): ToolEntry =>
    entry.targets && !Array.isArray(entry.targets)
      ? { ...entry, targets: Object.keys(entry.targets) }
      : entry;
  return {
    ...config,
    tools: Object.fromEntries(
      Object.entries(tools).map(([name, entry]) => [name, simplifyEntry(entry)]),
    ),
  };
}
