import type { Word, WordPart } from 'unbash';
import { listWordPatterns, type LoopVariables } from './word-patterns.ts';

/** What the text says of one word, as its program will get it. */
export interface Argument {
  /** With quotes removed. What is computed stays as it is written. */
  readonly value: string;
  /** Present if the word is computed: the text that it is sure to begin with. */
  readonly start?: string;
  /** Whether it may become several words, or none. */
  readonly splits?: boolean;
  /** For a computed word, globs that cover every value that it can have, if they are known. */
  readonly patterns?: readonly string[];
}

/** A word that is known only at run time. */
export const createComputedArgument = (value: string): Argument => ({
  value,
  start: '',
  splits: true,
});

export function parseArgument(word: Word, variables: LoopVariables): Argument {
  const { value, parts } = word;
  const argument = parts
    ? parseWordParts(value, parts)
    : { value, start: value[0] === '~' ? '/' : undefined, splits: false };
  return isComputed(argument)
    ? { ...argument, patterns: listWordPatterns(word, variables) }
    : argument;
}

/** The literal values or globs that a word can stand for, or `undefined` if they are unknown. */
export const getPatterns = (argument: Argument): readonly string[] | undefined =>
  isComputed(argument) ? argument.patterns : [argument.value];

function parseWordParts(value: string, parts: readonly WordPart[]): Argument {
  let known = '';
  let start = value.startsWith('~') ? '/' : undefined;
  let splits = false;

  const readPart = (part: WordPart, isQuoted: boolean): void => {
    if (part.type === 'Literal' || part.type === 'SingleQuoted') known += part.value;
    else if (part.type === 'DoubleQuoted') for (const inner of part.parts) readPart(inner, true);
    else if (part.type === 'ProcessSubstitution') start ??= `${known}/`;
    else if (part.type === 'Glob' || part.type === 'BraceExpansion') {
      start = /[$`]/.test(part.text) ? '' : (start ?? known);
      splits = true;
    } else if (part.type === 'AnsiCQuoted' || (isQuoted && !/^\$\{?@|\[@\]/.test(part.text)))
      start ??= known;
    else {
      // The words that it splits into can begin with anything.
      start = '';
      splits = true;
    }
  };
  for (const part of parts) readPart(part, false);
  return { value, start, splits };
}

export const isComputed = (argument: Argument): boolean => argument.start !== undefined;

/** A word for `flow`. One that could stand for any text is marked, so that no `known` pattern fits it. */
export const formatTarget = ({ value, start }: Argument): string =>
  start !== undefined && /[$`{(]|(?:^|\/)\.[*?[]/.test(value) ? `<computed: ${value}>` : value;

/** Whether a computed word could turn out to be an option. `--name=$x` can be only that one. */
export function canBeAnyOption({ start, splits, patterns }: Argument): boolean {
  if (!splits && patterns?.every((pattern) => /^[^-*?[]/.test(pattern))) return false;
  return start === '' || (start !== undefined && start.startsWith('-') && !/^--[^=]+=/.test(start));
}

/** Whether a word gives this option: alone, with a value, shortened, or in a cluster such as `-rf`. */
export function matchesOption(word: string, option: string): boolean {
  if (word === option) return true;
  if (word[0] !== '-' || option[0] !== '-') return false;
  if (option[1] !== '-')
    return option.length === 2 && word[1] !== '-' && word.includes(option.slice(1));
  const end = word.indexOf('=');
  const name = end < 0 ? word : word.slice(0, end);
  return name.length > 2 && option.startsWith(name);
}
