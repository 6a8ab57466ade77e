import { createLazyPattern } from '../values/lazy.ts';

// Controls, format characters (zero-width, direction, tags), line separators, lone surrogates,
// and the letters and marks that render as nothing.
const hiddenPattern = createLazyPattern(
  String.raw`[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Default_Ignorable_Code_Point}]`,
  'gu',
);
const NAMES: Partial<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Text on one line, with each character that could hide, reorder or drive a display spelt out. */
export function toPrintable(text: string): string {
  return text.replace(
    hiddenPattern(),
    (character) =>
      NAMES[character] ?? `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}`,
  );
}

/** The same JSON, with each character that `toPrintable` would spell out as a JSON escape. */
export function toPrintableJson(json: string): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(/[^ -~\n]/gu, (character) =>
    toPrintable(character) === character ? character : character.split('').map(escape).join(''),
  );
}
