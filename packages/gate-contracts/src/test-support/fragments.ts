import * as fc from 'fast-check';

export const SEEDED = { seed: 7, numRuns: 3000 };

/** Text that is spliced from a grammar's own fragments and a few arbitrary characters. */
export function generateSplicedText(
  fragments: readonly string[],
  maxLength = 8,
): fc.Arbitrary<string> {
  const fragment = fc.oneof(
    { weight: 20, arbitrary: fc.constantFrom(...fragments) },
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  return fc.array(fragment, { maxLength }).map((parts) => parts.join(''));
}
