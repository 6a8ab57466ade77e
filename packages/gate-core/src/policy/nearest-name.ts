import { loadLevenshtein } from '#engines';
import { createLazy } from '../values/lazy.ts';
import { matchesGlob } from './tool-pattern.ts';

const getLevenshtein = createLazy(loadLevenshtein);

/**
 * Formats a "Did you mean" sentence, with a leading space.
 *
 * @param wrong - The name that was received.
 * @param valid - The expected names. If there are none, the result is empty.
 */
export function suggestName(wrong: string, valid: readonly string[]): string {
  if (valid.length === 0) return '';
  const folded = valid.map((name) => name.toLowerCase());
  const typed = wrong.slice(0, 200).toLowerCase();
  const completed = folded.filter((name) => name.startsWith(typed));
  const nearest = getLevenshtein().closest(typed, completed.length > 0 ? completed : folded);
  return ` Did you mean "${valid[folded.indexOf(nearest)]}"?`;
}

const toAlphanumeric = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

/** Whether two names differ only by case, separators or, where they are long, one or two characters. */
export function isLikelyTypo(written: string, actual: string): boolean {
  // A model can make a name of any length.
  if (actual.length > 2 * written.length + 2) return false;
  const [first, second] = [toAlphanumeric(written), toAlphanumeric(actual)];
  if (first.length < 5) return first === second;
  const isLong = Math.min(first.length, second.length) >= 8;
  // Swapping two adjacent letters has a Levenshtein distance of 2.
  const isAnagram = first.split('').sort().join() === second.split('').sort().join();
  return getLevenshtein().distance(first, second) <= (isLong || isAnagram ? 2 : 1);
}

// As in get and set, lock and unlock, or v1 and v2, these distinguish names on purpose.
const CONTRASTS = /(?<![a-z])(?:[gs]et|put|un|re|de|en|dis)|\d+/g;

const toSnakeCase = (name: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, '_').toLowerCase();

/** Whether a policy's name or pattern, which does not match `actual`, was probably meant to. */
export function isNearMiss(written: string, actual: string): boolean {
  const [expected, received] = [written.split('/'), actual.split('/')];
  // The policy may omit the server, or join it to the tool as a framework does.
  if (expected.length !== received.length)
    return (
      !written.includes('*') &&
      [received.join('_'), received.at(-1) ?? ''].some((name) =>
        isSimilarName(expected.join('_'), name),
      )
    );
  return expected.every((segment, index) => isSimilarName(segment, received[index] ?? ''));
}

function isSimilarName(written: string, actual: string): boolean {
  const [first, second] = [toSnakeCase(written), toSnakeCase(actual)];
  if (first.includes('*')) return matchesGlob(first, second);
  if (toAlphanumeric(first) === toAlphanumeric(second)) return true;
  return (
    isLikelyTypo(first, second) && first.replace(CONTRASTS, '') !== second.replace(CONTRASTS, '')
  );
}
