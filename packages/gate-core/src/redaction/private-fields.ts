import { parseJsonText } from '../stages/flow/memory/result-parts.ts';
import type { Json } from '../values/json.ts';
import { createLazyPattern } from '../values/lazy.ts';
import { MAX_RESULT_DEPTH, getValuesAtPath } from '../values/result-shape.ts';

const keyWordPattern = createLazyPattern(
  String.raw`\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+`,
  'gu',
);

const LABELLED_VALUE =
  /["'*]{0,2} {0,3}[:=]\*{0,2}[ \t]{0,40}(?:"([^"\n]*)"|'([^'\n]*)'|([^\n,;}]*))/;
const NOTHING = /^(?:null|none|n\/a|-)$/i;
const NESTED = /^(?:$|[[{|>])/;

/**
 * The values under a `private` path. Where the path meets text, such as YAML or `IBAN: …`, they are
 * what its last key labels. `onUnreadable` hears of any that may be there and cannot be picked out.
 */
export function extractPrivateFields(
  data: Json | undefined,
  keys: readonly string[],
  onUnreadable: () => void,
  depth = 0,
): string[] {
  if (keys.length === 0) return getValuesAtPath(data, keys, onUnreadable);
  const value = typeof data === 'string' ? parseJsonText(data) : data;
  if (typeof value === 'string') return extractLabelledValues(value, keys, onUnreadable);
  if (typeof value !== 'object' || value === null) return [];
  if (depth > MAX_RESULT_DEPTH) {
    onUnreadable();
    return [];
  }
  const [key, ...rest] = keys;
  if (Array.isArray(value))
    return value.flatMap((item: Json) => extractPrivateFields(item, keys, onUnreadable, depth + 1));
  return Object.entries(value).flatMap(([name, member]: [string, Json | undefined]) =>
    key === '*' || key === name ? extractPrivateFields(member, rest, onUnreadable, depth + 1) : [],
  );
}

function extractLabelledValues(
  text: string,
  keys: readonly string[],
  onUnreadable: () => void,
): string[] {
  // `card_number` and `cardNumber` also stand for "Card number".
  const words = keys.at(-1)?.match(keyWordPattern());
  if (!words) {
    if (text !== '') onUnreadable();
    return [];
  }
  const label = `(?<![a-z\\d])${words.join('[ _-]?')}(?![a-z\\d])`;
  const matches = [...text.matchAll(new RegExp(label + LABELLED_VALUE.source, 'gi'))];
  // As in the heading of a table.
  if (matches.length === 0 && new RegExp(label, 'i').test(text)) onUnreadable();
  return matches.flatMap(([, double, single, bare]) => {
    const value = (double ?? single ?? bare ?? '').trim();
    const isNested = bare !== undefined && NESTED.test(value);
    if (isNested) onUnreadable();
    if (isNested || value === '' || NOTHING.test(value)) return [];
    // Where an unquoted value ends is a guess, so its first code counts by itself as well.
    return [value, ...(bare?.match(/^(?=\S*\d)[\w-]{6,}/) ?? [])];
  });
}
