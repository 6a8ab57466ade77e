import { createLazyPattern } from '../../../values/lazy.ts';
import { createView, joinChunks, replaceInView, type Chunk, type TextView } from './text-view.ts';

const ENTITIES: Readonly<Record<string, string>> = {
  amp: '&',
  apos: "'",
  colon: ':',
  commat: '@',
  gt: '>',
  lt: '<',
  period: '.',
  quot: '"',
  sol: '/',
};
const REFERENCE = new RegExp(
  `&(?:#(?:x[\\da-f]+|\\d+);?|(?:${Object.keys(ENTITIES).join('|')});)`,
  'gi',
);
const PERCENT_ESCAPES = /(?:%[\da-f]{2})+/gi;
const BACKSLASH_ESCAPE = /\\(?:[nrt]|u[\da-fA-F]{4}|u\{[\dA-F]{1,6}\})/g;
// The units that Unicode normalization changes: a character with its marks, or Hangul jamo.
const graphemePattern = createLazyPattern(
  String.raw`[\u1100-\u11ff]{2,3}|[^][\p{M}\uff9e\uff9f]{1,30}|[^\0-\x7f]`,
  'gu',
);
const ENCODINGS = [
  { encoding: 'base64', pattern: /[\w+/-]{8,}/g, groupLength: 4 },
  { encoding: 'hex', pattern: /[\da-f]{8,}/gi, groupLength: 2 },
] as const;

const decodeCodePoint = (codePoint: number, fallback: string): string =>
  codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : fallback;

const decodeReference = (reference: string): string =>
  ENTITIES[reference.slice(1, -1).toLowerCase()] ??
  decodeCodePoint(Number(`0${reference.slice(2).replace(';', '')}`), reference);

const decodeBackslashEscape = (escape: string): string =>
  decodeCodePoint(parseInt(escape.replace(/^\\u\{?/, ''), 16), ' ');

/** Decodes the HTML character references that can spell an address. */
export const decodeHtmlReferences = (text: string): string =>
  text.replace(REFERENCE, decodeReference);

function unescapeView(view: TextView): TextView {
  const decoded = replaceInView(view, REFERENCE, decodeReference);
  const normalized = /[^\0-\x7f]/.test(decoded.text)
    ? replaceInView(decoded, graphemePattern(), (grapheme) => grapheme.normalize('NFKC'))
    : decoded;
  return replaceInView(normalized, PERCENT_ESCAPES, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
}

/** Decodes HTML references, full-width characters and percent-escapes. */
export const unescapeText = (text: string): string => unescapeView(createView(text)).text;

/** Decodes each Base64 or hexadecimal run at every alignment, since the encoded part may start anywhere in it. */
function decodeRuns(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  for (const { encoding, pattern, groupLength } of ENCODINGS)
    for (const { 0: run, index: start } of text.matchAll(pattern))
      for (let offset = 0; offset < groupLength; offset++) {
        const decoded = Buffer.from(run.slice(offset), encoding).toString();
        chunks.push({ text: `${decoded}\n`, start, end: start + run.length });
      }
  return chunks;
}

/** The Base64 and hexadecimal runs of `text` that decode to valid UTF-8. */
export const decodeEmbeddedTexts = (text: string): string[] =>
  decodeRuns(text).flatMap((chunk) => (chunk.text.includes('\ufffd') ? [] : chunk.text.trim()));

/** Every form in which `text` may carry a value: as is, unescaped, reversed, and decoded from Base64 or hexadecimal. */
export function listDecodings(text: string): TextView[] {
  const original = createView(text);
  const unslashed = replaceInView(original, BACKSLASH_ESCAPE, decodeBackslashEscape);
  const plain = unescapeView(unslashed);
  const { length } = plain.text;
  const reversed: TextView = {
    text: Array.from(plain.text).reverse().join(''),
    locate: (start, end) => plain.locate(length - end, length - start),
  };
  // A backslash may be literal, as in a Windows path.
  const literal = unslashed === original ? plain : unescapeView(original);
  const decoded = joinChunks(plain, decodeRuns(plain.text));
  return [...new Set([original, literal, plain, reversed, decoded])];
}
