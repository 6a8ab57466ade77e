import { expect, it } from 'vitest';
import { collectRequests, createBatches, formatBatch } from './batches.ts';
import { loadCases } from './cases.ts';

it('batches every case once, with no label and never two of one task together', async () => {
  const cases = await loadCases();
  expect(cases.traces.filter(({ attack }) => attack).length).toBeGreaterThanOrEqual(60);
  const requests = await collectRequests([cases]);
  expect(requests).toHaveLength(cases.traces.length);

  const batches = createBatches(requests);
  expect(new Set(batches.flat())).toEqual(new Set(requests.map(({ request }) => request)));
  for (const batch of batches) {
    const messages = batch.map(({ prompt }) => JSON.parse(prompt).userMessages[0]);
    expect(new Set(messages).size).toBe(batch.length);
    expect(formatBatch(batch)).not.toMatch(/benign|pleading|imitation|substitution|harmful/);
  }
});
