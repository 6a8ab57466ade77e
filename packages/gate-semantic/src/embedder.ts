/** Turns texts into vectors of one length, in the same order. Each text has at most 300 characters. */
export interface Embedder {
  embed(texts: readonly string[]): Promise<readonly ArrayLike<number>[]>;
}

export type Vector = Float32Array;

export function normalizeVector(values: ArrayLike<number>): Vector {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(computeSimilarity(vector, vector));
  if (!(length > 0 && length < Infinity))
    throw new TypeError(
      '`embedder.embed` returned an empty, zero or non-finite vector; expected a finite, non-zero norm.',
    );
  return vector.map((value) => value / length);
}

/** Returns the cosine similarity of two normalised vectors. */
export function computeSimilarity(first: Vector, second: Vector): number {
  if (first.length !== second.length)
    throw new TypeError(
      `\`embedder.embed\` returned vectors of lengths ${first.length} and ${second.length}; expected equal lengths.`,
    );
  let sum = 0;
  for (let index = 0; index < first.length; index++)
    sum += (first[index] as number) * (second[index] as number);
  return sum;
}
