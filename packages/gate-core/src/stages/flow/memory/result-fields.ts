import { isPlainObject, type Json, type JsonObject } from '../../../values/json.ts';
import { MAX_RESULT_DEPTH, getValuesAtPath } from '../../../values/result-shape.ts';
import { splitAddressList } from '../text/addresses.ts';
import type { KnownMatcher } from '../text/known-values.ts';
import type { ToolProfile } from '../tool-profile.ts';
import { parseJsonText, type ResultParts } from './result-parts.ts';

/** One string, number or key of a result. */
export interface Field {
  readonly text: string;
  /** Dotted, without array indexes. */
  readonly path: string;
  readonly trusted: boolean;
  /** The object that has the field as a member. */
  readonly record?: JsonObject;
}

interface Location {
  readonly path: string;
  /** The remainders of the `trust` paths that pass through this location. */
  readonly trust: 'all' | readonly (readonly string[])[];
  /** Whether the enclosing record satisfies `trustWhen`. */
  readonly inKnownRecord?: boolean;
  readonly isArrayItem?: boolean;
  /** How many more levels of objects may hold a top-level record for `trustWhen`. */
  readonly recordDepth: number;
  readonly depth: number;
}

const IDENTIFIER = /^[a-z_][a-zA-Z_]{0,40}$/;
/** The name of a field that says who wrote a record. */
export const AUTHOR_KEY =
  /sender|author|^(?:from|user|login|actor|owner|creator|(?:organi[sz]|comment|review|report|request|submitt|post)er|(?:\w*(?:ed|nt)_?)?by_?(?:id|name|email|user\w*)?$)/i;
const MAX_PATH_LENGTH = 200;

/** Calls `onField` for each field of a result, with whether the policy trusts it. */
export function visitFields(
  { data, documents }: ResultParts,
  { trust, trustWhen = [] }: Pick<ToolProfile, 'trust' | 'trustWhen'>,
  isKnown: KnownMatcher,
  onField: (field: Field) => void,
  onKnownRecord?: (record: JsonObject) => void,
): void {
  const isConditionKey = (key: string): boolean => trustWhen.some(([first]) => first === key);
  const isKnownAt = (record: JsonObject, keys: readonly string[]): boolean => {
    const values = getValuesAtPath(record, keys).flatMap(splitAddressList);
    return values.length > 0 && values.every(isKnown);
  };

  const visit = (member: Json | undefined, location: Location, record?: JsonObject): void => {
    const { path, depth, inKnownRecord = false } = location;
    // A nested record may be serialized as a string.
    const value = inKnownRecord && typeof member === 'string' ? parseJsonText(member) : member;
    const trusted = inKnownRecord || location.trust === 'all';
    if (typeof value === 'number' || (typeof value === 'string' && value !== ''))
      return onField({ text: String(value), path, trusted, record });
    if (typeof value !== 'object' || value === null) return;
    if (depth > MAX_RESULT_DEPTH) return onField({ text: '(too deep)', path, trusted: false });
    if (isPlainObject(value)) return visitObject(value, location);
    const itemLocation = { ...location, isArrayItem: true, depth: depth + 1 };
    for (const item of value as Json[]) visit(item, itemLocation);
  };

  const visitObject = (object: JsonObject, location: Location): void => {
    const { path, trust: paths, inKnownRecord = false, recordDepth, depth } = location;
    const keys = Object.keys(object);
    const isRecord = (recordDepth > 0 || inKnownRecord) && keys.some(isConditionKey);
    // An array item, or an object with an author field, may have another author than its parent.
    const isKnownRecord = isRecord
      ? trustWhen.every((condition) => isKnownAt(object, condition))
      : inKnownRecord && !location.isArrayItem && !keys.some((key) => AUTHOR_KEY.test(key));
    const trusted = paths === 'all' || isKnownRecord;
    if (isKnownRecord) onKnownRecord?.(object);

    for (const [key, member] of Object.entries(object)) {
      const nested =
        paths === 'all' ? [[key]] : paths.filter(([first]) => [key, '*'].includes(first ?? ''));
      const isWhole = nested.some(({ length }) => length === 1) || (trusted && isConditionKey(key));
      // An attacker may control a record's structure, so only a wrapper's arrays hold more records.
      const nestedDepth = !isRecord && Array.isArray(member) ? recordDepth - 1 : 0;
      // A field name is not a value, and must not be a trusted source of a target that equals it.
      const isFieldName =
        IDENTIFIER.test(key) && (trusted || (trustWhen.length > 0 && nestedDepth > 0));
      if (!isFieldName && (trusted || !nested.some(([first]) => first === key)))
        onField({ text: key, path, trusted });
      const memberLocation: Location = {
        path: (path ? `${path}.${key}` : key).slice(0, MAX_PATH_LENGTH),
        trust: isWhole ? 'all' : nested.map((rest) => rest.slice(1)),
        inKnownRecord: isKnownRecord,
        recordDepth: nestedDepth,
        depth: depth + 1,
      };
      visit(member, memberLocation, object);
    }
  };

  visit(data, { path: '', trust, recordDepth: 2, depth: 0 });
  visit(documents, { path: '', trust: trust === 'all' ? trust : [], recordDepth: 0, depth: 0 });
}
