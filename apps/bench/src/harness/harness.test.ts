import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { compareTimings, computeMedian } from './compare.ts';
import { evaluateRow } from './row.ts';
import { runSuite } from './run-suite.ts';
import { formatTable } from './table.ts';

const row = { feature: 'f', interface: 'i', value: 0.003 };
const baseline = { name: 'peer', value: 0.002 };

test('compareTimings returns the time of one call, and waits for promises', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const times = await compareTimings({
    direct: () => (now += 2),
    promised: () => new Promise((done) => setImmediate(() => done((now += 5)))),
  });
  expect(times).toEqual({ direct: 2, promised: 5 });
});

test('computeMedian accepts odd and even sample counts', () => {
  expect([computeMedian([10, 2, 3]), computeMedian([4, 1, 2, 30])]).toEqual([3, 3]);
});

test.each([
  [{ baseline, limit: { atMost: 1 } }, false],
  [{ baseline, limit: { atLeast: 1 } }, true],
  [{ baseline, limit: { atMost: 1, of: 'value' } }, true],
  [{ limit: { atMost: 1 } }, true],
  [{ limit: { atMost: 2, of: 'growth' } }, false],
])('%j is within its limit: %s', (rest, within) => {
  expect(evaluateRow('s', { ...row, ...rest }).withinLimit).toBe(within);
});

test('the table scales times and marks a missed limit', () => {
  const table = formatTable([
    evaluateRow('s', { ...row, baseline, limit: { atMost: 1 }, growth: 1 }),
  ]);
  expect(table).toMatch(/3 µs +\| peer: 2 µs \| 1.5× +\| ≤ 1× MISSED \| 1×/);
});

test('a suite runs in its own process, and one that fails gives no rows', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'gate-bench-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const runSource = (body) => {
    writeFileSync(join(directory, 'suite.mjs'), `export default (options) => ${body};`);
    return runSuite(pathToFileURL(join(directory, 'suite.mjs')), { traces: '/traces' });
  };
  const [returnedRow] = await runSource('[{ feature: options.traces, value: process.pid }]');
  expect(returnedRow.feature).toBe('/traces');
  expect(returnedRow.value).not.toBe(process.pid);
  expect(await runSource('process.exit(1)')).toBeUndefined();
});
