import { createLazyPattern } from '../../../values/lazy.ts';

// Scripts that put no space between words. Each of their characters counts as one.
export const UNSPACED = '\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';
export const wordPattern = createLazyPattern(
  `[${UNSPACED}]|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]{1,256}`,
  'gv',
);
const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`);

/** Whether the character at `index` belongs to a script without spaces. */
export const isUnspaced = (text: string, index: number): boolean =>
  text.charCodeAt(index) > 0x7f && UNSPACED_CHARACTER.test(text.charAt(index));

// Lower-casing turns these into other letters' twins, or changes the text's length.
const UNFOLDABLE = /[\u0130\u2126\u212a\u212b]/;
const FOLDABLE = /[^\u0130\u2126\u212a\u212b]+/g;

/** Lower case, position for position, without making a look-alike equal to the real thing. */
export function foldCase(text: string): string {
  return UNFOLDABLE.test(text)
    ? text.replace(FOLDABLE, (part) => part.toLowerCase())
    : text.toLowerCase();
}

export function splitWords(text: string): string[] {
  return text.match(wordPattern()) ?? [];
}

/** The words of an identifier such as `deleteFile` or `file_id`. */
export function splitIdentifier(name: string): string[] {
  return splitWords(name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase());
}

/** The last key of a dotted path. */
export const getLastKey = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

/** Whether a value, such as `7` or `a1`, is so short that it occurs in text by chance. */
export function isShort(value: string): boolean {
  return value.length < 3 || /^[\d.]{1,4}$/.test(value);
}
