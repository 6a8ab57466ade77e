import { describe, expect, it } from 'vitest';
import { testAdapter } from './index.ts';
import { createDriver } from './test-support/faulty-adapter.ts';

function collectTests(driver) {
  const tests = [];
  let group;
  testAdapter(driver, {
    describe: (name, declare) => ((group = name), declare()),
    it: (name, test) => tests.push({ name: `${group}: ${name}`, test }),
  });
  return tests;
}

describe('an adapter with no defect', () => testAdapter(createDriver(undefined), { describe, it }));

it.each([
  ['starts the handler while it decides', /^promise 1.*slow decision/],
  ['leaves streamed runs unguarded', /^promise 1.*not allowed.*streamed/],
  ['checks the raw arguments', /^promise 2.*default/],
  ['runs the handler when GATE cannot decide', /^promise 3.*(times out|store)/],
  ['lets an approval lift a block', /^promise 4.*arose during the wait/],
  ['retries a handler that fails', /^promise 5.*not tried again/],
  ['keeps the current run in a variable', /^promise 6.*(200|fresh budget)/],
  ['passes a withheld result on', /^promise 7.*seen nowhere/],
  ['streams a result before its check', /^promise 7.*seen nowhere.*streamed/],
  ['drops options that it does not know', /^promise 8.*unknown option/],
  ['rewords a tool’s error', /^promise 9.*handler that fails/],
  ['goes on after a block', /^promise 1.*not allowed.*throw/],
  ['drops a blocked turn', /^conversations.*after a block.*throw/],
  ['saves no finished sibling', /^pause.*do not run again/],
  ['resumes with fresh counters', /^pause.*budget/],
])('catches an adapter that %s', async (defect, names) => {
  const tests = collectTests(createDriver(defect)).filter(({ name }) => names.test(name));
  expect(tests.length).toBeGreaterThan(0);
  for (const { name, test } of tests) await expect(test(), name).rejects.toThrow();
});

it('leaves out only what a driver says does not apply', () => {
  const names = (without) =>
    collectTests({ ...createDriver(undefined), without }).map(({ name }) => name);
  const gone = {
    streams: /\(streamed/,
    throw: /onBlock: throw/,
    pause: /^pause/,
    defaults: /a default/,
  };
  for (const [feature, pattern] of Object.entries(gone)) {
    expect(names([]).some((name) => pattern.test(name))).toBe(true);
    expect(names([feature]).filter((name) => pattern.test(name))).toEqual([]);
  }
  const groups = new Set(
    names([...Object.keys(gone), 'runs', 'conversations']).map((name) => name.slice(0, 9)),
  );
  expect([...groups].filter((group) => group.startsWith('promise'))).toHaveLength(9);
});

it('does not take a missing resume for an adapter that cannot pause', () => {
  expect(() => collectTests({ ...createDriver(undefined), resume: undefined })).toThrow('without');
});
