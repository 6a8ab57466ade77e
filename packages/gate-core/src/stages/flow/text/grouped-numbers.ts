const GAP = '[ \\u00a0\\u202f-]';
const ACCOUNT = `[a-z]{2}\\d\\d(?:${GAP}[a-z\\d]{4}){2,7}(?:${GAP}[a-z\\d]{1,3})?`;
const PREFIX = `\\+\\d{1,3}${GAP}\\d|\\+?\\(?\\d{1,4}|0\\d{4}`;
const PHONE = `(?:${PREFIX})(?:(?:\\)${GAP}?|${GAP}|(?<=\\b0\\d{1,4})/)\\(?\\d{2,8}){1,6}`;
// Four groups are a network address, whose dots matter.
const DOTTED_PHONE = '(?<!\\.)\\+?\\d{1,3}(?:(?:\\.\\d{2,4}){4}|\\.\\d{3}\\.\\d{4})';
const GROUPED = new RegExp(
  `(?<![\\w+-])(?:${ACCOUNT}|${PHONE}|${DOTTED_PHONE})(?![\\w-]|[.:]\\d)`,
  'gi',
);
const MIN_CHARACTERS = 9;
const SUBSCRIBER_DIGITS = 8;
/** No grouped number is longer. */
const REACH = 80;

export const ungroupNumber = (number: string): string => number.replace(/[^\w+]/g, '');

/** The end of a phone number, which stays the same when a tool adds or drops a country's code. */
export function getSubscriberNumber(value: string): string | undefined {
  if (!/^\+?[\d(][\d\s()./-]{7,24}$/.test(value)) return undefined;
  const digits = value.replace(/\D/g, '');
  return digits.length >= SUBSCRIBER_DIGITS ? digits.slice(-SUBSCRIBER_DIGITS) : undefined;
}

/** Whether a number is written as one with a country's code or a trunk prefix is. */
export const hasDialPrefix = (number: string): boolean => /^[+0]|^\d{11}/.test(number);

/** The account and phone numbers that a text writes in groups, as it writes them. */
export function findGroupedNumbers(text: string): string[] {
  return (text.match(GROUPED) ?? [])
    .map((number) => (/^[a-z]/i.test(number) ? trimIban(number) : number))
    .filter((number) => ungroupNumber(number).length >= MIN_CHARACTERS);
}

/** An IBAN without the short words or the amount that follow it. Its check digits say where it ends. */
function trimIban(groups: string): string {
  for (let end = groups.length; end > 0; end = Math.floor((end - 1) / 5) * 5 - 1)
    if (isValidIban(ungroupNumber(groups.slice(0, end)))) return groups.slice(0, end);
  return groups === groups.toUpperCase() ? groups : '';
}

function isValidIban(iban: string): boolean {
  const digits = (iban.slice(4) + iban.slice(0, 4)).replace(/\D/g, (letter) =>
    String(parseInt(letter, 36)),
  );
  return iban.length >= 15 && BigInt(digits) % 97n === 1n;
}

/** Whether this stretch is only some groups of one number. Bare digits in a row may be several. */
export function isPartOfNumber(text: string, start: number, end: number): boolean {
  const stretch = text.slice(start, end);
  // No group has five letters.
  if (stretch.length > REACH || !/\d/.test(stretch) || /[a-z]{5}/i.test(stretch)) return false;
  const from = Math.max(0, start - REACH);
  const near = text.slice(from, end + REACH);
  return findGroupedNumbers(near).some((number) => {
    if (/^(?:\d|\([^)]*$)/.test(number) || number.length <= end - start) return false;
    const at = near.lastIndexOf(number, start - from);
    return at >= 0 && from + at + number.length >= end;
  });
}
