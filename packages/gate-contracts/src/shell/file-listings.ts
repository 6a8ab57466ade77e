import { getPatterns, matchesOption, type Argument } from './argument.ts';
import { findProgram } from './known-programs.ts';
import { parseArguments } from './program-effect.ts';

/** Stands for a file at any depth below a directory. */
export const ANY_FILE = '<file>';
/** Stands for one of the files below a directory that a search selected by their content. */
const MATCHING_FILE = '<matching file>';

const NEGATION = /^(?:!|-not)$/;
const hasOption = (args: readonly Argument[], options: readonly string[]): boolean =>
  args.some(({ value }) => options.some((option) => matchesOption(value, option)));

/** The directories in which `find` starts. */
export function listFindStarts(args: readonly Argument[]): Argument[] {
  const operands = args.filter(({ value }) => !/^-[HLPE]$/.test(value));
  const end = operands.findIndex(({ value }) => /^[-(!]/.test(value));
  const starts = end < 0 ? operands : operands.slice(0, end);
  return starts.length > 0 ? starts : [{ value: '.' }];
}

function joinPatterns(
  directories: readonly Argument[],
  names: readonly string[],
): string[] | undefined {
  const patterns = directories.map(getPatterns);
  if (!patterns.every((pattern) => pattern !== undefined)) return undefined;
  return patterns.flat().flatMap((directory) => names.map((name) => `${directory}/${name}`));
}

/** Globs that stand for the files that `find` selects, as if each were directly in a start directory. */
export function listFindMatches(args: readonly Argument[]): string[] | undefined {
  const words = args.map(({ value }) => value);
  // With these, a symbolic link can lead out of the start directories.
  if (words.some((word) => /^-(?:L|follow)$/.test(word))) return undefined;
  const actionIndex = words.findIndex((word) => /^-(?:delete|exec|ok|print)/.test(word));
  const tests = actionIndex < 0 ? words : words.slice(0, actionIndex);
  const names = tests.flatMap((word, index) =>
    /^-i?(?:name|path|wholename)$/.test(word) && !NEGATION.test(tests[index - 1] ?? '')
      ? (tests[index + 1] ?? '')
      : [],
  );
  const selectsOthers =
    words.filter((word) => /^(?:-or?|,)$/.test(word)).length >= names.length ||
    words.some((word, index) => NEGATION.test(word) && words[index + 1] === '(');
  return joinPatterns(listFindStarts(args), selectsOthers ? [...names, ANY_FILE] : names);
}

/** Whether a command prints only whole lines of its input. */
function isLineFilter([first, ...args]: readonly Argument[]): boolean {
  const name = first?.value ?? '';
  if (
    !/^(?:e?grep|sort|uniq|head|tail)$/.test(name) ||
    hasOption(args, ['-o', '-c', '--only-matching', '--bytes', '--label', '-r', '-R'])
  )
    return false;
  return parseArguments(args, findProgram(name, args).program).targets.length === 0;
}

function listPrintedFiles([first, ...args]: readonly Argument[]): string[] | undefined {
  const name = first?.value ?? '';
  if (name === 'find')
    return args.some(({ value }) => /^-(?:f?printf|exec|ok|f?ls)/.test(value))
      ? undefined
      : listFindMatches(args);
  const { program, subcommandLength } = findProgram(name, args);
  const command = [name, ...args.slice(0, subcommandLength).map(({ value }) => value)].join(' ');
  const isSearch =
    /^(?:e?grep|rg|git grep)$/.test(command) &&
    hasOption(args, ['-l', '--files-with-matches']) &&
    !hasOption(args, ['--label']);
  if (command === 'git diff' && hasOption(args, ['--name-only'])) return [`./${MATCHING_FILE}`];
  if (!isSearch && command !== 'git ls-files') return undefined;
  if (hasOption(args, ['--format', '--ignored', '--others'])) return undefined;
  const { targets } = parseArguments(args.slice(subcommandLength), program);
  const files = joinPatterns(
    [{ value: '.' }],
    [isSearch || targets.length > 0 ? MATCHING_FILE : ANY_FILE],
  );
  const named = targets.map(getPatterns);
  return files && named.every((patterns) => patterns !== undefined)
    ? [...files, ...named.flat()]
    : undefined;
}

/** Globs for the file names that a pipeline prints, or `undefined` if it may print other text. */
export function listPipelineFiles([source, ...filters]: readonly (readonly Argument[])[]):
  string[] | undefined {
  return source && filters.every(isLineFilter) ? listPrintedFiles(source) : undefined;
}
