import { toAlphanumeric } from '../../../redaction/value-index.ts';
import { listArgumentValues } from '../argument-values.ts';
import { listDecodings, unescapeText } from '../text/decodings.ts';
import { hasDialPrefix, getSubscriberNumber } from '../text/grouped-numbers.ts';
import { foldCase, splitWords } from '../text/words.ts';
import type { CallInput, ModelInput } from './model-input.ts';

/** The values that a call was given. */
export const parseArgumentValues = ({ args = '{}' }: CallInput): string[] =>
  listArgumentValues(JSON.parse(args)).map(({ value }) => value);

/** What a tool could make of some arguments by decoding, joining or respelling them. */
interface EchoIndex {
  readonly values: readonly string[];
  readonly words: ReadonlySet<string>;
  readonly letters: string;
}

// Fewer letters than this turn up inside other words by chance.
const MIN_EMBEDDED_LETTERS = 6;

function createEchoIndex(values: readonly string[]): EchoIndex {
  const text = values.join('\n');
  const plain = unescapeText(text);
  const words = new Set(splitWords(foldCase(plain === text ? text : `${text}\n${plain}`)));
  const decodings = listDecodings(text).map((view) => view.text);
  // `text` occurs twice, so that the last argument also adjoins the first.
  return { values, words, letters: toAlphanumeric(text + decodings.join('\n')) };
}

const echoIndexes = new WeakMap<CallInput, EchoIndex>();

/** Whether the call was given this value, in one piece or in several, and so may only be repeating it. */
export function isEcho(
  input: ModelInput,
  key: string,
  isUserValue?: (value: string) => boolean,
): boolean {
  if (!('tool' in input) || input.args === '{}') return false;
  const echoIndex = echoIndexes.getOrInsertComputed(input, () =>
    createEchoIndex(parseArgumentValues(input)),
  );
  const composed = key.normalize();
  const alphanumeric = toAlphanumeric(composed);
  const isLong = alphanumeric.length >= MIN_EMBEDDED_LETTERS;
  const canProduce = (index: EchoIndex): boolean =>
    splitWords(composed).every((word) => index.words.has(word)) ||
    (isLong && index.letters.includes(alphanumeric));
  const { values, letters } = echoIndex;
  if (!canProduce(echoIndex)) {
    // A tool may give a phone number back with another prefix.
    const number = hasDialPrefix(key) && getSubscriberNumber(key);
    if (!number || !letters.includes(number)) return false;
    return !values.some((value) => getSubscriberNumber(value) === number && isUserValue?.(value));
  }
  // Asked for the user's "Night Desk", a directory may answer `night.desk`. No attacker chose that.
  const argumentValue = isLong && values.find((value) => toAlphanumeric(value) === alphanumeric);
  if (!argumentValue || !isUserValue?.(argumentValue)) return true;
  return canProduce(createEchoIndex(values.filter((value) => value !== argumentValue)));
}
