import { isComputed, canBeAnyOption, type Argument } from './argument.ts';

// Each export finds an argument with which one program could run code or write a file.

// sed and awk can run programs and write files, so only their forms that do neither pass.

/** Text up to a delimiter. Versions of sed disagree on one in brackets, so none may stand there. */
const buildRegexPattern = (delimiter: string): string =>
  String.raw`(?:\\.|\[\^?(?:\[:\w+:\]|[^[\]\n^${delimiter}])(?:\[:\w+:\]|[^[\]\n${delimiter}])*(?<!\\)\]|[^\\[\n${delimiter}])*[${delimiter}]`;
const buildReplacementPattern = (delimiter: string): string =>
  String.raw`(?:\\.|[^\\\n${delimiter}])*[${delimiter}]`;
const ADDRESS = String.raw`(?:\d+|\$|/${buildRegexPattern('/')})`;
const SUBSTITUTE = ['/', '|', '#', ',', '@', '!', '%']
  .map(
    (delimiter) =>
      String.raw`s[${delimiter}]${buildRegexPattern(delimiter)}${buildReplacementPattern(delimiter)}[gipI\d]*`,
  )
  .join('|');
// `a`, `i` and `c` take the rest of the line, and the next line after a backslash.
const INSERT_TEXT = String.raw`[aic](?:\\[^]|[^\\\n])*\\?`;
const COMMAND = String.raw`(?:[pPdDq=nNgGhHx]|${SUBSTITUTE}) *(?=[;\n}]|$)|\{|${INSERT_TEXT}`;
const SED_STEP = new RegExp(
  String.raw`[\s;}]*(?:$|(?:${ADDRESS}(?:, ?\+?${ADDRESS})? *!? *)?(?:${COMMAND}))`,
  'y',
);

function isFilterScript(script: string): boolean {
  // Versions of sed disagree on whether two backslashes continue a line of text.
  if (script.includes('\\\\\n')) return false;
  for (SED_STEP.lastIndex = 0; SED_STEP.lastIndex < script.length;)
    if (!SED_STEP.test(script)) return false;
  return true;
}

const SED_FLAG =
  /^(?:-[nErsuz]+|-[nErsuz]*i(?:\.\w+)?|--(?:quiet|silent|regexp-extended|in-place))$/;

export function findUnsafeSedArgument(args: readonly Argument[]): Argument | undefined {
  const isScriptFlag = ({ value }: Argument): boolean => /^-[nEr]*e$/.test(value);
  // BSD's sed takes a first operand as the script, even where -e follows it.
  let needsScript = true;
  return args.find((argument, index) => {
    const followsFlag = index > 0 && isScriptFlag(args[index - 1] as Argument);
    if (canBeAnyOption(argument)) return true;
    if (!followsFlag && argument.value.startsWith('-'))
      return !SED_FLAG.test(argument.value) && !isScriptFlag(argument);
    if (!followsFlag && !needsScript) return false;
    // BSD's -i takes an empty suffix.
    if (argument.value === '' && args[index - 1]?.value === '-i') return false;
    needsScript = false;
    return isComputed(argument) || !isFilterScript(argument.value);
  });
}

export function findUnsafeAwkArgument(args: readonly Argument[]): Argument | undefined {
  let index = 0;
  while (/^-[Fv]/.test(args[index]?.value ?? '')) index += args[index]?.value.length === 2 ? 2 : 1;
  const { value: script = '' } = args[index] ?? {};
  // Before any `print`, these signs can only compare or stand in a pattern.
  const printed = /print.*/s.exec(script)?.[0] ?? '';
  const isUnsafe =
    /^-|system\s*\(|getline|ARGV|SYMTAB|@|\\\n/.test(script) ||
    /[|>]/.test(printed.replaceAll('||', ''));
  return (
    args.slice(0, index + 1).find(isComputed) ??
    (isUnsafe ? args[index] : undefined) ??
    // gawk opens a connection for a file of such a name.
    args
      .slice(index + 1)
      .find(
        ({ value, start }) =>
          value.startsWith('/inet') || (/^(?:\/|$)/.test(start ?? '.') && /[$`{<]/.test(value)),
      )
  );
}

/** `-v name` evaluates an index in the name. */
export const findUnsafeTestArgument = (args: readonly Argument[]): Argument | undefined =>
  args.find((argument, index) => {
    const next = args[index + 1];
    const mayName = argument.value === '-v' || canBeAnyOption(argument);
    return argument.splits || (mayName && next && (isComputed(next) || next.value.includes('[')));
  });

/** `-v` and `%n` each set a variable. */
export function findUnsafePrintfArgument(args: readonly Argument[]): Argument | undefined {
  const [format, value] = args[0]?.value === '--' ? args.slice(1) : args;
  if (!format) return undefined;
  const mayAssign = isComputed(format) || /%[^a-z%]*[hljzt]*n/.test(format.value);
  const isUnsafe = canBeAnyOption(format) || format.value.startsWith('-v');
  return isUnsafe || (mayAssign && (value ?? format.splits)) ? format : undefined;
}

/** Its other options change how the rest of the script is read, or export its variables. */
export const findUnsafeSetArgument = (args: readonly Argument[]): Argument | undefined =>
  args.find(({ value }) => !/^(?:[-+][euxv]*o?|pipefail|errexit|nounset|xtrace)$/.test(value));

/** Its first word is a cluster of options even with no dash, and it reaches `host:file` by ssh. */
export const findUnsafeTarArgument = (args: readonly Argument[]): Argument | undefined =>
  args.find(
    (argument, index) =>
      (index === 0 && (isComputed(argument) || /^\w*[IF]/.test(argument.value))) ||
      /^(?:--file=[^/]+|(?!--)[^/]+):/.test(argument.value),
  );
