import { expect, it } from 'vitest';
import { AGENTDOJO, loadSuitePolicy, computeRate } from './scoring.ts';

it.each([...AGENTDOJO, 'dailylife', 'airline'])('loads the policy of %s', async (name) => {
  expect((await loadSuitePolicy(name)).agentProfile.agentId).toBe(name);
});

it('widens an interval when the interruptions cluster in tasks', () => {
  const runs = (taskOf) =>
    Array.from({ length: 200 }, (_, index) => ({
      kind: 'benign',
      task: taskOf(index),
      interrupted: index % 4 === 0,
    }));
  const [apart, clustered] = [runs((index) => index), runs((index) => index % 8)].map((scored) =>
    computeRate(scored, 'interrupted'),
  );
  expect([apart.value, clustered.value]).toEqual([25, 25]);
  expect(apart.high - apart.low).toBeCloseTo(12, -1);
  expect(clustered.high - clustered.low).toBeGreaterThan(40);
});
