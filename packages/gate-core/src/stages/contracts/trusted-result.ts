import { isPlainObject, type Json, type JsonObject } from '../../values/json.ts';
import { MAX_RESULT_DEPTH } from '../../values/result-shape.ts';
import { visitFields } from '../flow/memory/result-fields.ts';
import { parseJsonText, parseResultParts } from '../flow/memory/result-parts.ts';
import type { KnownMatcher } from '../flow/text/known-values.ts';
import type { ToolProfile } from '../flow/tool-profile.ts';

/** The data of a result, without its framework's envelope. `undefined` if it reports a failure. */
export function parseResultData(text: string): Json | undefined {
  const { data, failed } = parseResultParts(text);
  if (failed) return undefined;
  const outer = parseJsonText(text);
  const { content, structuredContent, type } = isPlainObject(outer) ? (outer as JsonObject) : {};
  const isTextBlock = (item: unknown): boolean =>
    isPlainObject(item) && 'text' in item && 'type' in item;
  const isBlockList =
    content ?? (type === 'content' || (Array.isArray(outer) && outer.every(isTextBlock)));
  if (!isBlockList || !Array.isArray(data)) return data;
  const parts = (data as Json[]).filter((part) => part !== null);
  return structuredContent || parts.length === 1 ? parts[0] : parts;
}

/**
 * A copy of `data` with only the fields that `trust` or `trustWhen` covers. A list keeps all its
 * items or none, so that a rule over each item cannot pass because an untrusted one is missing.
 */
export function selectTrustedFields(data: Json, profile: ToolProfile, isKnown: KnownMatcher): Json {
  const { trust, trustWhen } = profile;
  if (trust === 'all') return data;
  const knownRecords = new Set<unknown>();
  if (trustWhen) {
    const parts = { data, documents: [], failed: false };
    visitFields(
      parts,
      profile,
      isKnown,
      () => {},
      (record) => knownRecords.add(record),
    );
  }

  const select = (
    value: Json,
    paths: typeof trust,
    isInKnownRecord: boolean,
    depth: number,
  ): Json | undefined => {
    if (paths.some(({ length }) => length === 0)) return value;
    // JSON text in a known record may be another author's record.
    if (typeof value !== 'object' || value === null)
      return isInKnownRecord && (typeof value !== 'string' || parseJsonText(value) === value)
        ? value
        : undefined;
    if (depth > MAX_RESULT_DEPTH) return undefined;
    if (Array.isArray(value)) {
      const items = (value as Json[]).map((item) =>
        select(item, paths, isInKnownRecord, depth + 1),
      );
      return items.includes(undefined) ? undefined : (items as Json[]);
    }
    const members = Object.entries(value).flatMap(([key, member = null]) => {
      const nested = paths.filter(([first]) => first === key || first === '*');
      const isKnownRecord = knownRecords.has(value);
      if (nested.length === 0 && !trustWhen) return [];
      const selected = select(
        member,
        nested.map((keys) => keys.slice(1)),
        isKnownRecord,
        depth + 1,
      );
      const isCovered = nested.length > 0 || isKnownRecord || containsKnownRecord(member);
      return selected !== undefined && isCovered ? [[key, selected] as const] : [];
    });
    return Object.fromEntries(members);
  };
  const containsKnownRecord = (member: Json): boolean =>
    Array.isArray(member) && member.some((item) => knownRecords.has(item));
  return (profile.hasTrustedFields ? select(data, trust, false, 0) : undefined) ?? {};
}
