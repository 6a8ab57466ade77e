import { getMatchSpan, type Span } from '../stages/flow/text/text-view.ts';

// 13 to 19 digits with an issuer's first digit, ungrouped or in the groups that cards print.
const CARD_NUMBER =
  /(?<![\w.]|\w-)(?=(?:2[2-7]|[3-6]\d))(?:\d{13,19}|\d{4}([ -])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1\d{4}(?:\1\d{3})?))(?!\w|-\w)/g;

function passesLuhnCheck(number: string): boolean {
  const digits = Array.from(number.replace(/\D/g, ''), Number).reverse();
  const terms = digits.map((digit, index) => (index % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit));
  return terms.reduce((sum, term) => sum + term) % 10 === 0;
}

/** Finds payment card numbers. A final group of three digits may be the security code instead. */
export const findCardNumbers = (text: string): Span[] =>
  Array.from(text.matchAll(CARD_NUMBER))
    .filter(([number]) => [number, number.replace(/\D\d{3}$/, '')].some(passesLuhnCheck))
    .map(getMatchSpan);
