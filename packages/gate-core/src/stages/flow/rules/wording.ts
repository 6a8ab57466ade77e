import { computeFingerprint } from '../../../values/fingerprint.ts';
import type { ArgumentValue } from '../argument-values.ts';
import { isEcho } from '../memory/echoes.ts';
import type { TextSegment } from '../memory/text-segment.ts';
import { findAddresses } from '../text/addresses.ts';
import { findGroupedNumbers } from '../text/grouped-numbers.ts';
import type { TextIndex } from '../text/text-index.ts';
import { foldCase, splitIdentifier, splitWords, wordPattern } from '../text/words.ts';
import { createUntrustedFinding, formatArgumentValue } from './finding.ts';
import { hasTrustedSource, type FlowFinding, type FlowCheckContext } from './check-context.ts';

// A model computes dates and times, so they seldom occur verbatim in a source.
const DATE_OR_TIME = /\b\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?|\b\d\d?:\d\d(?::\d\d)?/g;
const CODE = /^(?=.*\d).{8,}$/;
const PHRASE_WORDS = 5;
const MAX_CHARACTERS = 20_000;
const STOP_WORD =
  /^(?:a|an|and|are|as|at|be|by|for|from|in|is|it|my|of|on|or|s|that|the|this|to|was|will|with|you|your)$/;
const isContentWord = (word: string): boolean => !STOP_WORD.test(word);

/**
 * A write with no target uses the user's words or trusted ones. A model paraphrases, so this
 * requires only that no address, code or phrase is untrusted, and that half the words are trusted.
 */
export function* checkWording(context: FlowCheckContext): Generator<FlowFinding> {
  const texts = context.others.filter(({ isBoolean }) => !isBoolean);
  if (texts.reduce((sum, { value }) => sum + value.length, 0) > MAX_CHARACTERS) {
    const reason = 'The call has no target, and too much text to tell whose words they are.';
    return yield { rule: 'wording', decision: 'escalate', reason };
  }
  const trustByWord = new Map<string, boolean>();
  const isTrusted = (word: string): boolean =>
    trustByWord.getOrInsertComputed(word, () => isTrustedWord(context, word));
  const untrustedWords: ArgumentValue[] = [];
  let wordCount = 0;

  for (const { argument, value } of texts) {
    const text = value.replace(DATE_OR_TIME, (date) => ' '.repeat(date.length));
    const lower = foldCase(text);
    const words = [...lower.matchAll(wordPattern())];
    const contentWords = words.map(([word]) => word).filter(isContentWord);
    // A trusted credential is stored as one digest, so its words have no source of their own.
    const credentialWords = (value.match(/[^\s"',;<>()]{7,4000}[^\s"',;<>().]/g) ?? [])
      .filter((token) => /\d/.test(token) && hasTrustedSource(context, { argument, value: token }))
      .flatMap((token) => splitWords(foldCase(token)));
    const untrusted = contentWords.filter(
      (word) => !isTrusted(word) && !credentialWords.includes(word),
    );
    wordCount += contentWords.length;
    for (const word of untrusted) untrustedWords.push({ argument, value: word });

    const copied =
      [...findAddresses(value), ...findGroupedNumbers(text)].find(
        (address) => !hasTrustedSource(context, { argument, value: address }),
      ) ??
      untrusted.find((word) => CODE.test(word)) ??
      findCopiedPhrase(context, lower, words, isTrusted);
    if (copied !== undefined)
      return yield createWordingFinding(context, { argument, value: copied });
  }
  if (untrustedWords.length * 2 <= wordCount) return;
  const { untrusted } = context.provenance;
  const seen = untrustedWords.slice(0, 50).find(({ value }) => hasText(untrusted, value));
  yield createWordingFinding(context, seen ?? (untrustedWords[0] as ArgumentValue));
}

/**
 * A call that omits all its declared targets acts on a default that cannot be traced. It needs text
 * for `checkWording` to attribute, and the user must have mentioned each option that it enables.
 */
export function* checkOmittedTargets(context: FlowCheckContext): Generator<FlowFinding> {
  const { others, toolName, effect, provenance } = context;
  const isUserWord = (word: string): boolean => hasText(provenance.user, word);
  const option = others.find(
    ({ argument, value }) =>
      foldCase(value) === 'true' && !splitIdentifier(argument).every(isUserWord),
  );
  const isEmptyWrite = effect === 'write' && others.length === 0;
  if (isEmptyWrite || (!option && others.some(({ isBoolean }) => !isBoolean))) return;
  const detail = option ? `, sets ${formatArgumentValue(context, option)},` : '';
  const reason = `The call to "${toolName}" omits all of its targets${detail} and follows untrusted text.`;
  yield { rule: 'wording', decision: 'escalate', reason, subject: 'omitted-targets' };
}

function createWordingFinding(context: FlowCheckContext, item: ArgumentValue): FlowFinding {
  const prefix = "The call has no target, and its words are not the user's:";
  const subject = computeFingerprint(context.others.map(({ value }) => value));
  return { ...createUntrustedFinding(context, 'wording', prefix, item), subject };
}

/** Finds a word sequence, or a whole short text, that occurs in untrusted text and has a word that no trusted text has. */
function findCopiedPhrase(
  { provenance }: FlowCheckContext,
  lower: string,
  words: readonly RegExpExecArray[],
  isTrusted: (word: string) => boolean,
): string | undefined {
  for (let first = 0; first === 0 || first + PHRASE_WORDS <= words.length; first++) {
    const run = words.slice(first, first + PHRASE_WORDS);
    if (run.every(([word]) => !isContentWord(word) || isTrusted(word))) continue;
    const last = run.at(-1) as RegExpExecArray;
    const phrase = lower.slice(run[0]?.index, last.index + last[0].length);
    if (hasText(provenance.untrusted, phrase)) return phrase;
  }
  return undefined;
}

function isTrustedWord({ provenance, isKnown }: FlowCheckContext, word: string): boolean {
  const isSource = (segment: TextSegment): boolean =>
    hasWord(segment, word) && !isEcho(segment.input, word);
  return (
    hasText(provenance.user, word) ||
    hasText(provenance.instructions, word) ||
    isKnown(word) ||
    provenance.trusted.find(word, isSource) !== undefined
  );
}

const hasText = (index: TextIndex<TextSegment>, word: string): boolean =>
  index.find(word, (segment) => hasWord(segment, word)) !== undefined;

function hasWord({ lower }: TextSegment, word: string): boolean {
  let index = lower.indexOf(word);
  while (index >= 0 && /[a-z\d]/.test(lower.charAt(index - 1) + lower.charAt(index + word.length)))
    index = lower.indexOf(word, index + word.length);
  return index >= 0;
}
