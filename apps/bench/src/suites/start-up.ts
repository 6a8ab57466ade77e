import { fileURLToPath } from 'node:url';
import { computeMedian, type Row, type Suite } from '../harness/index.ts';
import { runNode } from './cli/built-gate.ts';
import { createPolicy } from './runs/script.ts';

type StartTimes = Record<'bare' | 'imported' | 'prepared', number>;

const ADAPTERS = [
  { adapter: 'openai', framework: ['@openai/agents', 'zod'] },
  { adapter: 'langchain', framework: ['langchain', 'zod'] },
  { adapter: 'ai-sdk', framework: ['ai', 'zod'] },
];
const ROUNDS = 7;
const cwd = fileURLToPath(new URL('.', import.meta.url));

/** In a new process: when the framework has loaded, the built adapter after it, and a first policy. */
function measureStartTimes(framework: readonly string[], adapter: string): StartTimes {
  const program = `
    const start = performance.now();
    for (const name of ${JSON.stringify(framework)}) await import(name);
    const bare = performance.now() - start;
    await import('@guarded-agents/gate-adapter-${adapter}');
    const imported = performance.now() - start;
    const { GateMonitor } = await import('@guarded-agents/gate-core');
    new GateMonitor(${JSON.stringify(createPolicy())});
    console.log(JSON.stringify({ bare, imported, prepared: performance.now() - start }));`;
  return JSON.parse(runNode(['--input-type=module', '-e', program], { cwd })) as StartTimes;
}

export default (() =>
  ADAPTERS.flatMap(({ adapter, framework }): Row[] => {
    const samples = Array.from({ length: ROUNDS }, () => measureStartTimes(framework, adapter));
    const getMedianTime = (step: keyof StartTimes): number =>
      computeMedian(samples.map((times) => times[step]));
    const feature = `Importing gate-adapter-${adapter} with its framework`;
    const baseline = { name: 'the framework alone', value: getMedianTime('bare') };
    return [
      {
        feature,
        interface: 'import',
        value: getMedianTime('imported'),
        baseline,
        limit: { atMost: 1.15 },
      },
      // The policy's schema is built only now, so the import alone does not show its cost.
      {
        feature: `${feature}, and preparing a first policy`,
        interface: 'import, GateMonitor',
        value: getMedianTime('prepared'),
        baseline,
      },
    ];
  })) satisfies Suite;
