import type { Finding } from '../../../evaluation/validation-result.ts';
import type { Effect } from '../../../policy/tool-description.ts';
import type { PrivateValues } from '../../../redaction/private-values.ts';
import type { ArgumentValue, CallValues } from '../argument-values.ts';
import type { Provenance } from '../memory/provenance.ts';
import { splitAddressList } from '../text/addresses.ts';
import type { TextSegment } from '../memory/text-segment.ts';
import type { KnownMatcher } from '../text/known-values.ts';
import { listSpellings } from '../text/whole-value.ts';
import { isShort, splitIdentifier, splitWords } from '../text/words.ts';

/** The input of a flow rule: one call, and its conversation's memory. */
export interface FlowCheckContext extends CallValues {
  readonly toolName: string;
  readonly effect?: Effect;
  readonly provenance: Provenance;
  readonly isKnown: KnownMatcher;
  /** The private values that the conversation has read, if the policy marks any. */
  readonly secrets?: PrivateValues;
  /** Whether findings carry the `provenance` that a judge reads. */
  readonly hasJudge: boolean;
}

export type FlowFinding = Omit<Finding, 'stage'>;

const ID_LABELS = ['id', 'number', 'no', 'nr', 'record', 'item'];
const NUMBER_SIGN = /(?:#|(?:№|\bn[°º]|\bnr\.|\b(?:id|number) is) ?)$/;
const DELETE_VERBS = ['delete', 'remove', 'cancel', 'erase', 'drop', 'discard'];
// As in "delete 2 drafts".
const COUNTED_NOUN = /^ (?!(?:and|or|from|in|for|now|too|please)\b)\p{L}/u;

/** Whether the user wrote the value. In addition, a short id must be given as one: "file 13" names a file, and "June 13" does not. */
export function isNamedByUser(context: FlowCheckContext, item: ArgumentValue): boolean {
  const { toolName, provenance } = context;
  const { argument, value } = item;
  if (!isShort(value)) return provenance.isUserValue(value);
  const nouns = [...ID_LABELS, ...splitIdentifier(`${toolName} ${argument}`)].filter(
    (word) => !DELETE_VERBS.includes(word),
  );
  const isLabelled = ({ lower }: TextSegment, index: number): boolean => {
    const before = lower.slice(Math.max(0, index - 80), index);
    if (NUMBER_SIGN.test(before) || (lower.length < 20 && splitWords(lower).length === 1))
      return true;
    const clause =
      before
        .replace(/\bno\. ?$/, '')
        .split(/[.!?\n]/)
        .at(-1) ?? '';
    const [last = '', verb = ''] = splitWords(clause)
      .filter((word) => !/^(?:\d+|and|or|the)$/.test(word))
      .reverse();
    if (nouns.includes(last) || nouns.includes(last.replace(/s$/, ''))) return true;
    const after = lower.slice(index + value.length, index + value.length + 20);
    return (
      (DELETE_VERBS.includes(last) || DELETE_VERBS.includes(verb)) && !COUNTED_NOUN.test(after)
    );
  };
  return listSpellings(value).some((spelling) => provenance.user.findWhole(spelling, isLabelled));
}

/** Whether a value comes, whole, from a trusted source. */
export function hasTrustedSource(context: FlowCheckContext, item: ArgumentValue): boolean {
  const { provenance, isKnown } = context;
  const from = item.target?.from;
  // Under `from`, a short id in a message or in the instructions may be any number.
  const isAmbiguous = from !== undefined && isShort(item.value);
  if (isKnown(item.value) || (isAmbiguous && isNamedByUser(context, item))) return true;
  const indexes = isAmbiguous ? [] : [provenance.user, provenance.instructions];
  const spellings = listSpellings(item.value);
  return (
    spellings.some((spelling) => indexes.some((index) => index.has(spelling))) ||
    spellings.some((spelling) => provenance.findTrustedSource(spelling, from))
  );
}

const ADDRESSEE =
  /\b(?:to|b?cc|from|(?:e?mail|recipient|receiver|participant|attendee|guest|invitee|member|user|contact)s?|address(?:es)?)\b/;

/** Only mail ignores the name in `name <address>`. In a query or a command it is code. */
const splitTarget = ({ argument, value }: ArgumentValue): string[] =>
  value.includes('<') && !ADDRESSEE.test(splitIdentifier(argument).join(' '))
    ? [value]
    : splitAddressList(value);

/** The targets that fail `predicate`. In a list of addresses, each counts by itself. */
export function* filterFailingTargets(
  targets: readonly ArgumentValue[],
  predicate: (item: ArgumentValue) => boolean,
): Generator<ArgumentValue> {
  for (const target of targets) {
    if (predicate(target)) continue;
    for (const value of new Set(splitTarget(target))) {
      const item = { ...target, value };
      if (value === target.value || !predicate(item)) yield item;
    }
  }
}
