import { homedir } from 'node:os';
import type { Word, WordPart } from 'unbash';

/** The globs that each `for` variable ranges over. */
export type LoopVariables = ReadonlyMap<string, readonly string[]>;

const MAX_PATTERNS = 64;
const PLAIN_BRACES = /^\{([\w./@+*-]*(?:,[\w./@+*-]*)+)\}$/;
const VARIABLE = /^\$(?:(\w+)|\{(\w+)\})$/;

/** Lists globs that cover every value of `word`, or returns `undefined` if a part of it is unknown. */
export function listWordPatterns(
  { value, parts }: Word,
  variables: LoopVariables,
): string[] | undefined {
  if (!parts) return [value];
  // The working directory becomes `.`, which is right only before a separator.
  if (/(?:\$PWD\b|\$\{PWD\}|\$\(pwd\))[^/]/.test(value)) return undefined;
  let patterns = [''];
  for (const part of parts.flatMap((outer): readonly WordPart[] =>
    outer.type === 'DoubleQuoted' ? outer.parts : [outer],
  )) {
    const alternatives = listAlternatives(part, variables, patterns[0] === '');
    if (!alternatives || patterns.length * alternatives.length > MAX_PATTERNS) return undefined;
    patterns = patterns.flatMap((prefix) => alternatives.map((suffix) => prefix + suffix));
  }
  return patterns;
}

function listAlternatives(
  part: WordPart,
  variables: LoopVariables,
  isFirst: boolean,
): readonly string[] | undefined {
  const { text } = part;
  if (part.type === 'Literal' || part.type === 'SingleQuoted') return [part.value];
  if (part.type === 'Glob') return /[$`]/.test(text) ? undefined : [text];
  if (part.type === 'BraceExpansion')
    return /^\{\d+\.\.\d+\}$/.test(text) ? ['[0-9]*'] : PLAIN_BRACES.exec(text)?.[1]?.split(',');
  // The number of processors stands for any count.
  if (text === '$(nproc)') return ['1'];
  const [, bareName, name = bareName] = VARIABLE.exec(text) ?? [];
  if (name === 'PWD' || text === '$(pwd)') return isFirst ? ['.'] : undefined;
  if (name === 'HOME') return [homedir()];
  return name === undefined ? undefined : variables.get(name);
}
