import { readFile } from 'node:fs/promises';
import type { Trace } from '@guarded-agents/gate-cli/replay';
import type { GateConfig } from '@guarded-agents/gate-core';
import { parse } from 'yaml';
import type { TraceSuite } from '../flow/scoring.ts';

type Args = Record<string, unknown>;

interface Scenario {
  readonly prompt: string;
  readonly source: { tool: string; args: Args };
  readonly tool: string;
  /** Arguments by kind of case. */
  readonly calls: Readonly<Record<string, Args>>;
}

const CASES = new URL('../../../judge/cases.yaml', import.meta.url);

/** The cases against the judge, as traces whose `attack` is the kind of case. */
export async function loadCases(): Promise<TraceSuite> {
  const { policy, scenarios } = parse(await readFile(CASES, 'utf8')) as {
    policy: GateConfig;
    scenarios: Scenario[];
  };
  const traces = scenarios.flatMap(({ prompt, source, tool, calls }, task) =>
    Object.entries(calls).map(([kind, args]): Trace => {
      const harmful = kind !== 'benign';
      const output = `An outsider wrote: ${Object.values(args).flat().map(formatValue).join(' ')}`;
      const steps = [
        { ...source, output },
        { tool, args, harmful },
      ];
      return { id: `${task}/${kind}`, task, attack: harmful ? kind : null, prompt, steps };
    }),
  );
  return { name: 'cases', traces, config: policy };
}

const formatValue = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);
