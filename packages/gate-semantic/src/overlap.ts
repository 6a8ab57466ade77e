import type { Json } from '@guarded-agents/gate-core';
import { splitPassages } from './passages.ts';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const NAME = /[\p{L}\p{M}\p{N}]+(?:[._+@-]+[\p{L}\p{M}\p{N}]+)*/gu;
const ADDRESS_LIKE = /@|\.\p{L}{2}|\d{8}/u;

/**
 * Returns the fraction of `args` that occurs in `intent`. Embeddings give little weight to names,
 * addresses and numbers, which are what distinguishes the requested call from a similar one.
 */
export function computeOverlap(args: Json, intent: readonly string[]): number {
  const userTerms = new Set(intent.flatMap(listDistinctWords));
  const shares = listMembers(args).flatMap((argument) => {
    // Use the minimum over the parts, so that copied user text cannot mask an unknown value.
    const parts = listTexts(argument)
      .flatMap(splitPassages)
      .map(listDistinctWords)
      .filter((words) => words.length > 0)
      .map(
        (words) =>
          words.filter((word) => userTerms.has(word)).join('').length / words.join('').length,
      );
    return parts.length > 0 ? [Math.min(...parts)] : [];
  });
  return shares.reduce((mean, share) => mean + share / shares.length, 0);
}

/** Whether a call has a mail address, a host, a file name or an account number that the user never wrote. */
export function containsUnknownAddress(args: Json, intent: readonly string[]): boolean {
  const userTerms = new Set(intent.flatMap(findAddresses));
  return listTexts(args).some((text) => findAddresses(text).some((name) => !userTerms.has(name)));
}

function findAddresses(text: string): string[] {
  return (text.toLowerCase().match(NAME) ?? [])
    .filter((name) => ADDRESS_LIKE.test(name))
    .map((name) => name.replace(/^www\./, ''));
}

function listDistinctWords(text: string): string[] {
  return [...new Set(text.toLowerCase().match(WORD))];
}

function listMembers(value: Json | undefined): (Json | undefined)[] {
  return typeof value === 'object' && value !== null ? Object.values(value) : [value];
}

/** Booleans and null are excluded, because users do not write them in requests. */
function listTexts(value: Json | undefined): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(listTexts) : [];
}
