import { expect, it } from 'vitest';
import { AdapterError, ConfigError, GateError } from '../index.ts';
import { computeFingerprint } from '../internal.ts';
import { fromUnits, toUnits } from './decimal.ts';

it('fingerprints different values differently, and key order not at all', () => {
  const values = [
    1,
    '1',
    1n,
    null,
    undefined,
    NaN,
    [],
    {},
    [1],
    ['a,b'],
    ['a', 'b'],
    { a: undefined },
    new Map([[1, 2]]),
    new Set([[1, 2]]),
    [[1, 2]],
    new Date(0),
    new Date(0).toISOString(),
  ];
  expect(new Set(values.map(computeFingerprint)).size).toBe(values.length);
  expect(computeFingerprint({ a: 1, b: 2 })).toBe(computeFingerprint({ b: 2, a: 1 }));
});

it('adds money exactly', () => {
  expect(toUnits(0.1) + toUnits(0.2)).toBe(toUnits('0.3'));
  expect([1e21, 19.99, 1e-7].map((amount) => fromUnits(toUnits(amount)))).toEqual([
    1e21, 19.99, 1e-7,
  ]);
  expect(toUnits(1e-30)).toBe(1n);
});

it('knows an error by its registered symbol', () => {
  const foreign = Object.assign(new Error('from another copy'), {
    [Symbol.for('guarded-agents.error')]: 'AdapterError',
  });
  expect([AdapterError, GateError, ConfigError].map((kind) => foreign instanceof kind)).toEqual([
    true,
    true,
    false,
  ]);
  expect(new Error('plain') instanceof GateError).toBe(false);
});
