import {
  GateMonitor,
  memoryStore,
  type DecisionEvent,
  type ExampleCase,
} from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { LoadedPolicy } from '../../inputs/policy-input.ts';
import type { Diagnostic } from './diagnostic.ts';

/** Runs each example in a run of its own, and returns those whose decision differs from `expect`. */
export async function findFailedExamples({ config, plugins }: LoadedPolicy): Promise<Diagnostic[]> {
  // Shadow mode gives the same decisions, and lets an escalated call in `history` count as executed.
  const shadow = { ...config, mode: 'shadow' } as const;
  let lastEvent: DecisionEvent | undefined;
  const monitor = new GateMonitor(shadow, { plugins });
  const onDecision = (event: DecisionEvent): unknown => (lastEvent = event);

  const runExample = async (
    enforcement: ToolEnforcement,
    example: ExampleCase,
  ): Promise<string | undefined> => {
    for (const { tool, args = {}, output = null } of example.history ?? []) {
      const call = await enforcement.beforeCall(tool, args);
      if (lastEvent?.decision !== 'block') await enforcement.afterCall(call, output);
      if (lastEvent?.decision === 'block')
        return `cannot happen, since its earlier call to "${tool}" is blocked. ${lastEvent.reason}`;
    }
    await enforcement.beforeCall(example.tool, example.args ?? {});
    if (lastEvent?.decision === example.expect) return undefined;
    return `expects ${example.expect}, and gets ${lastEvent?.decision}. ${lastEvent?.reason ?? ''}`.trim();
  };

  const failures: Diagnostic[] = [];
  try {
    for (const [index, example] of (config.examples ?? []).entries()) {
      const { name, intent, userId, tenantId, context } = example;
      // A store for each keeps one example's totals out of the next.
      const enforcement = new ToolEnforcement(monitor, shadow, {
        store: memoryStore(),
        onDecision,
      });
      const run = { intent, userId, tenantId, context };
      const failure = await enforcement.withRun(run, () => runExample(enforcement, example));
      const message = `${name ? `"${name}"` : 'The example'} ${failure}`;
      if (failure) failures.push({ path: ['examples', index], message });
    }
  } finally {
    for (const stage of monitor.stages) await stage.close?.();
  }
  return failures;
}
