import type { Argument } from '../../../inputs/tool-arguments.ts';
import { isAddress, isParty, getLastWord } from './guess-effect.ts';
import {
  BODY_WORDS,
  BOUND_WORDS,
  PROSE_WORDS,
  QUANTITY_WORDS,
  TIME_WORDS,
  splitIntoWords,
  type Action,
} from './vocabulary.ts';

/** An argument is a target unless it is plainly prose, a time, a quantity, a switch or a choice. */
export function guessTargets(action: Action | undefined, leaves: readonly Argument[]): string[] {
  // Without a plain address, a fetch's prose may be where the address is.
  const hasProse = action !== 'fetch' || leaves.some(isAddress);
  // A subject with no message or addressee beside it may be a principal, as in a grant of access.
  const isLoneSubject = (leaf: Argument): boolean =>
    leaf.name === 'subject' &&
    !leaves.some((other) => BODY_WORDS.has(getLastWord(other.name)) || isParty(other));
  const isTarget = (leaf: Argument): boolean =>
    isLoneSubject(leaf) || (!isSetting(leaf) && !(hasProse && isProse(leaf)));
  const recognised = action === undefined || action === 'run' ? [] : leaves.filter(isTarget);
  // Free text is left to the rule on wording, but a title or a choice may say what a call acts on.
  const isFreeText = (leaf: Argument): boolean =>
    hasProse && isProse(leaf) && !/^(?:title|subject)$/.test(getLastWord(leaf.name));
  const hasOnlyFreeText = (action === 'write' || action === 'send') && leaves.every(isFreeText);
  const targets = recognised.length > 0 || hasOnlyFreeText ? recognised : leaves;
  return [...new Set(targets.map(({ name }) => name))];
}

function isSetting(argument: Argument): boolean {
  const { name, types, format, description, choices } = argument;
  const hasOnlyTypes = (...allowed: string[]): boolean =>
    types.length > 0 && types.every((type) => allowed.includes(type));
  if (hasOnlyTypes('boolean')) return true;
  if (isParty(argument) || isAddress(argument) || /^ids?$/.test(getLastWord(name))) return false;
  const isBound =
    BOUND_WORDS.has(getLastWord(name)) &&
    splitIntoWords(`${name} ${description}`).some((word) => word !== 'at' && TIME_WORDS.has(word));
  const isTime =
    isBound || TIME_WORDS.has(getLastWord(name)) || /^(?:date|time|duration)/.test(format ?? '');
  return (
    choices !== undefined ||
    (hasOnlyTypes('string', 'number', 'integer') && isTime) ||
    (hasOnlyTypes('number', 'integer') &&
      splitIntoWords(name).some((word) => QUANTITY_WORDS.has(word)))
  );
}

function isProse({ name, types, format, description }: Argument): boolean {
  const refers = /^(?:the |an? )?(?:\w+ )?(?:id|identifier|url|path|address)\b/i.test(description);
  return types.join() === 'string' && !format && !refers && PROSE_WORDS.has(getLastWord(name));
}
