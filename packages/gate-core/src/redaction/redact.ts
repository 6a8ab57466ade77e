import { getMatchSpan, replaceSpans, type Span } from '../stages/flow/text/text-view.ts';
import { toJson, type Json, type JsonObject } from '../values/json.ts';
import { findCardNumbers } from './card-numbers.ts';
import { DIGEST, findCredentials, isSecretKey } from './credentials.ts';
import { toPrintable } from './printable.ts';
import { ValueIndex } from './value-index.ts';

const REDACTED = '[redacted]';
// How far outside an excerpt a secret that reaches into it may start or end.
const EXCERPT_MARGIN = 1000;

const indexCache = new WeakMap<readonly string[], ValueIndex>();

/** The spans that are secret by their format or label. */
const findSecretSpans = (text: string): Span[] => [
  ...findCredentials(text),
  ...findCardNumbers(text),
  ...text.matchAll(DIGEST).map(getMatchSpan),
];

const redactSpans = (text: string, spans: readonly Span[]): string =>
  text && replaceSpans(text, spans, () => REDACTED);

/** Maps each of `texts` to its redacted form. They are searched together, since a value may be split over several. */
function redactTexts(
  texts: readonly string[],
  privateValues: readonly string[],
): Map<string, string> {
  const matches = indexCache
    .getOrInsertComputed(privateValues, () => new ValueIndex(privateValues))
    .findAll(texts.join('\n'))
    .map(({ locate }) => locate())
    .sort((first, second) => second.start - first.start);
  const spansByText = new Map<string, Span[]>();
  let offset = 0;
  let matchedUntil = 0;
  for (const text of texts) {
    const spans = spansByText.getOrInsertComputed(text, findSecretSpans);
    if (matchedUntil > offset) spans.push({ start: 0, end: matchedUntil - offset });
    while ((matches.at(-1)?.start ?? Infinity) < offset + text.length) {
      const { start, end } = matches.pop() as Span;
      spans.push({ start: Math.max(0, start - offset), end: end - offset });
      matchedUntil = Math.max(matchedUntil, end);
    }
    offset += text.length + 1;
  }
  return new Map([...spansByText].map(([text, spans]) => [text, redactSpans(text, spans)]));
}

/**
 * Replaces credentials, card numbers and private values with `[redacted]`.
 *
 * @param text The whole text. Truncate it afterwards, since part of a secret is not recognised.
 * @param privateValues Values to redact in any form, as `collectSensitiveValues` returns them.
 */
export function redactText(text: string, privateValues: readonly string[] = []): string {
  return redactTexts([text], privateValues).get(text) ?? text;
}

/** The printable form of a range of `text`, without any part of a secret or of a value in `index`. */
export function redactExcerpt(text: string, { start, end }: Span, index?: ValueIndex): string {
  const offset = Math.max(0, start - EXCERPT_MARGIN);
  const context = text.slice(offset, end + EXCERPT_MARGIN);
  const privateSpans = index?.findAll(context).map(({ locate }) => locate()) ?? [];
  const spans = [...findSecretSpans(context), ...privateSpans]
    .filter((span) => offset + span.end > start && offset + span.start < end)
    .map((span) => ({
      start: Math.max(0, offset + span.start - start),
      end: offset + span.end - start,
    }));
  return toPrintable(redactSpans(text.slice(start, end), spans));
}

/** Copies `value`, passing each key, string and number through `mapText`, and each secret member through `mapSecret`. */
function mapJson(
  value: Json,
  mapText: (text: string, isKey?: boolean) => string,
  mapSecret: (member: Json) => Json,
): Json {
  const visit = (item: Json | undefined, parentKey: string): Json => {
    if (typeof item === 'string' || typeof item === 'number') {
      const text = mapText(String(item));
      return text === String(item) ? item : text;
    }
    if (typeof item !== 'object' || item === null) return item ?? null;
    if (Array.isArray(item)) {
      // A list of headers holds pairs such as ["Cookie", "…"].
      const isPair = item.length === 2 && typeof item[0] === 'string' && /^[\w-]+$/.test(item[0]);
      return item.map((member: Json, index) =>
        visitMember(member, isPair && index === 1 ? (item[0] as string) : '', parentKey),
      );
    }
    const { name, Name, key: pairKey, Key } = item as JsonObject;
    const pairName = [name, Name, pairKey, Key].find((text) => typeof text === 'string');
    return Object.fromEntries(
      Object.entries(item).map(([key, member]) => {
        const label = pairName && /^values?$/i.test(key) ? `${pairName}` : `${parentKey}.${key}`;
        return [mapText(key, true), visitMember(member, label, key)];
      }),
    );
  };
  const secretLabels = new Map<string, boolean>();
  const visitMember = (member: Json | undefined, label: string, key: string): Json =>
    member !== null &&
    typeof member !== 'boolean' &&
    secretLabels.getOrInsertComputed(label, isSecretKey)
      ? mapSecret(member ?? null)
      : visit(member, key);
  return visit(value, '');
}

/** The strings and numbers of `value` in order, then its distinct keys. */
export function listTexts(value: Json, onSecret: (member: Json) => unknown = () => {}): string[] {
  const texts: string[] = [];
  const keys = new Set<string>();
  const collectText = (text: string, isKey = false): string => {
    if (isKey) keys.add(text);
    else texts.push(text);
    return text;
  };
  mapJson(value, collectText, (member) => (onSecret(member), member));
  return [...texts, ...keys];
}

/**
 * Returns a JSON copy without credentials, card numbers, private values, or the values of keys such as `password`.
 *
 * @param value Any acyclic value.
 * @param privateValues Values to redact in any form, as `collectSensitiveValues` returns them.
 */
export function redact(
  value: Readonly<Record<string, unknown>>,
  privateValues?: readonly string[],
): JsonObject;
export function redact(value: unknown, privateValues?: readonly string[]): Json;
export function redact(value: unknown, privateValues: readonly string[] = []): Json {
  const json = toJson(value);
  const redacted = redactTexts(listTexts(json), privateValues);
  return mapJson(
    json,
    (text) => redacted.get(text) ?? text,
    () => REDACTED,
  );
}
