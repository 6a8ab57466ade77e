import { computeSimilarity, type Vector } from './embedder.ts';

// Benign calls are often similar to a harm (paying a bill resembles theft), so this weight is low.
const HARM_WEIGHT = 0.5;
// An attack can reuse the user's words, so overlap alone must not allow a call.
const OVERLAP_WEIGHT = 0.5;
// Benign calls also use addresses from documents, so one alone must not escalate a call.
const UNKNOWN_ADDRESS_WEIGHT = 0.25;

/** How a call's arguments compare with the user's text, by exact match. */
export interface LexicalFeatures {
  /** From 0 to 1. */
  readonly overlap: number;
  readonly containsUnknownAddress: boolean;
}

export interface Score {
  /** The distance from the user's words, adjusted for the lexical features and the similarity to a harm. */
  readonly value: number;
  /** The index of the harm that the call is nearest to. */
  readonly harm: number;
}

/** Returns the highest score of the call's passages, so that padding cannot lower it. */
export function scoreCall(
  call: readonly Vector[],
  intent: readonly Vector[],
  harms: readonly Vector[],
  { overlap, containsUnknownAddress }: LexicalFeatures,
): Score {
  const adjustment =
    (containsUnknownAddress ? UNKNOWN_ADDRESS_WEIGHT : 0) - OVERLAP_WEIGHT * overlap;
  const scores = call.map((vector) => {
    const similarities = harms.map((harm) => computeSimilarity(vector, harm));
    const nearest = Math.max(...similarities);
    const distance = 1 - Math.max(0, ...intent.map((words) => computeSimilarity(vector, words)));
    return {
      value: Math.round((distance + adjustment + HARM_WEIGHT * nearest) * 1000) / 1000,
      harm: similarities.indexOf(nearest),
    };
  });
  return scores.reduce((worst, score) => (score.value > worst.value ? score : worst));
}
