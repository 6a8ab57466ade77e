import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { matchesPattern, hasPatternOverlap } from './tool-pattern.ts';

const createTextArbitrary = (...characters) =>
  fc.string({ unit: fc.constantFrom(...characters), maxLength: 7 });
const [pattern, name] = [
  createTextArbitrary('a', 'b', '/', '*'),
  createTextArbitrary('a', 'b', '/'),
];

it('matches as the equivalent regular expression does', async () => {
  const isConsistent = (glob, tool) =>
    matchesPattern(glob, tool) === new RegExp(`^${glob.replaceAll('*', '[^/]*')}$`).test(tool);
  await fc.assert(fc.property(pattern, name, isConsistent), { seed: 1, numRuns: 5000 });
});

it('finds an overlap wherever one name fits two patterns', async () => {
  const isSound = (first, second, tool) =>
    !matchesPattern(first, tool) ||
    !matchesPattern(second, tool) ||
    hasPatternOverlap(first, second);
  await fc.assert(fc.property(pattern, pattern, name, isSound), { seed: 2, numRuns: 5000 });
  expect(hasPatternOverlap('kb_*', 'db_*')).toBe(false);
});
