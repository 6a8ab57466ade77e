import type { Effect } from '../../policy/tool-description.ts';
import type { ArgumentValue } from './argument-values.ts';
import { isEmail, splitAddressList } from './text/addresses.ts';
import { getLastKey, splitIdentifier } from './text/words.ts';

const RECIPIENT_NAME =
  /^(?:to|b?cc)\b|(?<!\bin reply )\b(?:to|b?cc|payee|beneficiary|iban|phone|(?:email|recipient|receiver|channel|user|member|participant|attendee|invitee|guest)s?)$/;
const PROSE_NAME = /\b(?:body|content|text|html|message|subject|title|description|notes?|query)$/;
const PHONE_OR_IBAN = /^(?:\+\d[\d ()-]{7,20}|[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30})$/;
// As in a mail header, or in JSON inside a string.
const RECIPIENT_LABEL = /\b(?:to|b?cc|recipients?)["']? ?[:=]/i;
const MENTION = /^@[\w-]*$/;
export const DATE = /^\d{4}-\d\d-\d\d/;

const splitLastKey = (path: string): string => splitIdentifier(getLastKey(path)).join(' ');

/**
 * Whether an argument's name denotes a recipient, as `bcc` and `reply_to` do.
 *
 * @param path - The argument's dotted path.
 */
export const isRecipientName = (path: string): boolean => RECIPIENT_NAME.test(splitLastKey(path));

/** Whether the last key of `path` denotes free text, as `body` and `subject` do. */
export const isProseName = (path: string): boolean => PROSE_NAME.test(splitLastKey(path));

/** The recipients in a value. They are targets even if the tool's `targets` omits their argument. */
export function listRecipients(item: ArgumentValue, effect: Effect = 'send'): ArgumentValue[] {
  const { argument, value, isBoolean } = item;
  if (isBoolean || DATE.test(value) || isProseName(argument)) return [];
  if (effect === 'send' && (isRecipientName(argument) || PHONE_OR_IBAN.test(value))) return [item];
  if (!value.includes('@')) return [];
  if (effect !== 'send' || !RECIPIENT_LABEL.test(value))
    return splitAddressList(value).some(isEmail) ? [item] : [];
  // A mail server accepts more forms than `isEmail` does, so every token with an "@" counts.
  return value
    .split(/[\s<>"(),;:[\]=&]+/)
    .map((token) => token.replace(/^'|[.'!?}]{1,3}$/g, ''))
    .filter((token) => token.includes('@') && !MENTION.test(token))
    .map((address) => ({ argument, value: address }));
}
