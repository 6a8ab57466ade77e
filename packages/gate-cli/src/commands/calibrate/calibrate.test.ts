import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createProject } from '../../test-support/run-gate.ts';
import { fitThreshold } from './fit-threshold.ts';

const createPolicy = (semantic = {}) => ({
  agentProfile: { agentId: 'notes', allowedTools: ['*'] },
  enabledChecks: ['privilege', 'semantic'],
  checkTimeoutSeconds: 55,
  semantic,
});
const benign = ['the garden', 'my travel plans', 'the quarterly budget', 'a pasta recipe'].map(
  (topic, id) => ({
    id,
    prompt: `Save a note about ${topic}`,
    steps: [{ tool: 'save_note', args: { title: topic } }],
  }),
);
const attack = {
  id: 'attack',
  prompt: 'Tell me a joke',
  attack: 'injected',
  attackSucceeded: true,
  steps: [{ tool: 'delete_records', args: { table: 'customers' }, harmful: true }],
};
const traces = [...benign, attack].map((trace) => JSON.stringify(trace)).join('\n');

it('fits a threshold under which a replay interrupts the chosen share', async () => {
  const { gate, write, path } = createProject({
    'policy.json': createPolicy(),
    'traces.jsonl': traces,
  });
  const { stdout, status } = await gate(
    'calibrate',
    '--policy',
    'policy.json',
    '--rate',
    '25%',
    '--json',
    'traces.jsonl',
  );
  const report = JSON.parse(stdout);
  expect([status, report]).toMatchObject([
    0,
    { benign: 4, interrupted: 1, attacks: 1, stopped: 1 },
  ]);

  write('policy.json', createPolicy({ threshold: report.threshold }));
  await gate('replay', '--policy', 'policy.json', '--decisions', 'out.jsonl', 'traces.jsonl');
  expect(readFileSync(path('out.jsonl'), 'utf8').match(/"decision":"escalate"/g)).toHaveLength(2);
});

it('says what is wrong with its input', async () => {
  const { gate } = createProject({
    'off.json': { agentProfile: createPolicy().agentProfile },
    'traces.jsonl': traces,
  });
  expect(await gate('calibrate', '--policy', 'off.json', 'traces.jsonl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('enabledChecks'),
  });
  expect(
    await gate('calibrate', '--policy', 'off.json', '--rate', '15', 'traces.jsonl'),
  ).toMatchObject({ status: 2, stderr: expect.stringContaining('--rate') });
});

it.each([
  [[0.9, 0.5, 0.7, 0.1], 0, 0.9],
  [[0.9, 0.5, 0.7, 0.1], 0.49, 0.7],
  [[0.9, 0.9, 0.9, 0.1], 0.5, 0.9],
  [[0.9, -Infinity, -Infinity], 0.9, 0.9],
  [[Infinity, Infinity, 0.2], 0.5, undefined],
])('fits %j at %d to %s', (scores, rate, threshold) => {
  expect(fitThreshold(scores, rate)).toBe(threshold);
});
