/** One operation to time. If it returns a promise, that is awaited. */
export type Operation = () => unknown;

export interface CompareOptions {
  /** Timed batches for each operation. */
  rounds?: number;
  /** The minimum duration of a batch, which makes the timer's overhead negligible. */
  batchMs?: number;
  /** How long each operation runs before any timing. */
  warmUpMs?: number;
}

/** Receives every result, so that the compiler cannot drop the work that made it. */
export let lastResult: unknown;

/**
 * The median time of one call of each operation, in milliseconds. Batches are interleaved in rotating
 * order, so that system noise affects all operations equally.
 */
export async function compareTimings<Name extends string>(
  operations: Record<Name, Operation>,
  { rounds = 21, batchMs = 10, warmUpMs = 200 }: CompareOptions = {},
): Promise<Record<Name, number>> {
  const entries: { name: string; run: Operation; calls: number; samples: number[] }[] = [];
  for (const [name, run] of Object.entries<Operation>(operations)) {
    const calls = await runWarmUp(run, warmUpMs, batchMs);
    entries.push({ name, run, calls, samples: [] });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { run, calls, samples } of entries) samples.push(await measureBatch(run, calls));
    entries.push(...entries.splice(0, 1));
  }
  // The machine's speed drifts, so each time is first normalised by its round's mean.
  const roundMeans = Array.from({ length: rounds }, (_, round) =>
    computeGeometricMean(entries.map(({ samples }) => samples[round] as number)),
  );
  const medians = entries.map(({ name, samples }) => [
    name,
    computeMedian(samples.map((time, round) => time / (roundMeans[round] as number))) *
      computeMedian(roundMeans),
  ]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export function computeMedian(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  if (low === undefined || high === undefined) throw new RangeError('`samples` must not be empty.');
  return (low + high) / 2;
}

const computeGeometricMean = (values: readonly number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Returns how many calls fill a batch. */
async function runWarmUp(run: Operation, warmUpMs: number, batchMs: number): Promise<number> {
  const end = performance.now() + warmUpMs;
  let calls = 1;
  do {
    const msPerCall = await measureBatch(run, calls);
    calls = Math.min(calls * 4, Math.max(1, Math.ceil(batchMs / msPerCall)));
  } while (performance.now() < end);
  return calls;
}

async function measureBatch(run: Operation, calls: number): Promise<number> {
  let result: unknown;
  const start = performance.now();
  for (let call = 0; call < calls; call++) {
    result = run();
    if (result instanceof Promise) result = await result;
  }
  const elapsed = performance.now() - start;
  lastResult = result;
  return elapsed / calls;
}
