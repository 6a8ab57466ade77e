import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { createComputedArgument, isComputed, canBeAnyOption, type Argument } from './argument.ts';
import { listFindMatches } from './file-listings.ts';

/** Receives what a wrapper program would run. */
export interface WrapperListener {
  analyzeCommand(words: Argument[]): void;
  analyzeScript(source: string): void;
  checkVariable(name: string, isExported: boolean): void;
  /** The commands that follow run in an unknown directory. */
  changeDirectory(): void;
  /** Throws unless the policy lets `shell` run this file. */
  analyzeScriptFile(shell: string, file: Argument | undefined, args: Argument[]): void;
  /** Globs for the file names on standard input, if they are known. */
  getInputPatterns(): readonly string[] | undefined;
  /** The command prints every environment variable. */
  checkEnvironmentDump(name: string): void;
}

/** Passes on what the program would run, and returns the arguments that are its own. */
type Wrapper = (name: string, args: Argument[], listener: WrapperListener) => Argument[];

function rejectOption(name: string, { value }: Argument): never {
  throwViolation(
    'argument',
    `gives ${quoteExcerpt(value)} to ${name}, so what it runs cannot be determined`,
  );
}

/** Where the options end. `flags` matches whole options, and `valued` those that take the next word. */
function skipOptions(name: string, args: Argument[], flags?: RegExp, valued?: RegExp): number {
  for (let position = 0; position < args.length; position++) {
    const argument = args[position] as Argument;
    if (canBeAnyOption(argument)) rejectOption(name, argument);
    if (argument.value === '--') return position + 1;
    if (!argument.value.startsWith('-')) return position;
    if (valued?.test(argument.value)) {
      const next = args[++position];
      if (!next || isComputed(next)) rejectOption(name, next ?? argument);
    } else if (isComputed(argument) || !flags?.test(argument.value)) rejectOption(name, argument);
  }
  return args.length;
}

interface Prefix {
  readonly flags?: RegExp;
  readonly valued?: RegExp;
  /** How many words stand between the options and the command. */
  readonly operands?: number;
  readonly assigns?: boolean;
}

const createPrefixWrapper =
  ({ flags, valued, operands = 0, assigns }: Prefix): Wrapper =>
  (name, args, listener) => {
    let position = skipOptions(name, args, flags, valued) + operands;
    for (; assigns && position < args.length; position++) {
      const { value, start = value } = args[position] as Argument;
      if (!start.includes('=')) break;
      listener.checkVariable(start.slice(0, start.indexOf('=')), true);
    }
    const own = args.slice(0, position);
    const splitting = own.find(({ splits }) => splits);
    if (splitting) rejectOption(name, splitting);
    if (position < args.length) listener.analyzeCommand(args.slice(position));
    else if (name === 'env') listener.checkEnvironmentDump(name);
    return own;
  };

/** The same word, once a file name or a line of input has replaced `mark` in it. */
function substitutePlaceholder(
  argument: Argument,
  placeholder: string,
  start: string,
  inputs: readonly string[] | undefined,
): Argument {
  const position = argument.value.indexOf(placeholder);
  if (position < 0) return argument;
  const known = position === 0 ? start : argument.value.slice(0, position);
  const value = argument.value.replaceAll(placeholder, '<each input>');
  if (isComputed(argument)) return { value, start: '', splits: true };
  const patterns = inputs?.map((input) => argument.value.replaceAll(placeholder, () => input));
  return { value, start: known, splits: true, patterns };
}

const unwrapXargs: Wrapper = (name, args, listener) => {
  const flags =
    /^(?:-[0rtx]+|-[nPLs]\d+|-[Id].+|--null|--no-run-if-empty|--max-(?:args|procs)=\d+)$/;
  const position = skipOptions(name, args, flags, /^-[nPLsId]$/);
  const own = args.slice(0, position);
  const placeholders = own.flatMap(({ value }, index) =>
    value.startsWith('-I') ? value.slice(2) || (own[index + 1]?.value ?? '') : [],
  );
  const [placeholder] = placeholders;
  if (placeholders.length > 1 || placeholder === '') rejectOption(name, { value: '-I' });
  const given = position < args.length ? args.slice(position) : [{ value: 'echo' }];
  const patterns = listener.getInputPatterns();
  const start = patterns ? './' : '';
  const words =
    placeholder === undefined
      ? given
      : given.map((word) => substitutePlaceholder(word, placeholder, start, patterns));
  // A later option can cancel -I, and the input is then appended after all.
  listener.analyzeCommand([
    ...words,
    { ...createComputedArgument('<input of xargs>'), start, patterns },
  ]);
  return own;
};

const unwrapFind: Wrapper = (name, args, listener) => {
  const own: Argument[] = [];
  const matches = listFindMatches(args);
  for (let position = 0; position < args.length; position++) {
    const argument = args[position] as Argument;
    if (!/^-(?:exec|ok)(?:dir)?$/.test(argument.value)) {
      own.push(argument);
      continue;
    }
    // As the value of a test such as -name, it would start nothing and hide what follows.
    const words: Argument[] = [];
    for (position++; !isActionEnd(args, position); position++) {
      const word = args[position] ?? rejectOption(name, argument);
      if (isComputed(word) || FIND_ACTION.test(word.value)) rejectOption(name, word);
      words.push(substitutePlaceholder(word, '{}', './', matches));
    }
    if (argument.value.endsWith('dir')) listener.changeDirectory();
    if (words.length > 0) listener.analyzeCommand(words);
  }
  return own;
};
const FIND_ACTION = /^-(?:(?:exec|ok)(?:dir)?|delete|fprint[0f]?|fls|files0-from)$/;
const isActionEnd = (args: Argument[], position: number): boolean =>
  args[position]?.value === ';' ||
  (args[position]?.value === '+' && args[position - 1]?.value === '{}');

const unwrapShell: Wrapper = (name, args, listener) => {
  const position = skipOptions(name, args, /^-[celnux]+$/, /^-[eux]*o$/);
  const own = args.slice(0, position);
  const script = args[position];
  const setting = own.find(
    ({ value }, index) => own[index - 1]?.value.endsWith('o') && value !== 'pipefail',
  );
  if (setting) rejectOption(name, setting);
  if (!script || !own.some(({ value }) => value.includes('c'))) {
    listener.analyzeScriptFile(name, script, args.slice(position + 1));
    return own;
  }
  if (isComputed(script) || script.value.startsWith('+')) rejectOption(name, script);
  listener.analyzeScript(script.value);
  return own;
};

const unwrapEval: Wrapper = (name, args, listener) => {
  const unknown = args.find(isComputed);
  if (unknown) rejectOption(name, unknown);
  listener.analyzeScript(args.map(({ value }) => value).join(' '));
  return [];
};

/** A built-in whose operands name variables. Bash runs the index in a name such as `a[$(…)]`. */
const createVariableWrapper =
  (flags: RegExp, isExported: boolean): Wrapper =>
  (name, args, listener) => {
    for (const argument of args.slice(skipOptions(name, args, flags))) {
      const { value, start, splits } = argument;
      const variable = (start === undefined ? /^\w+(?==|$)/ : /^\w+(?==)/).exec(start ?? value);
      if (!variable || splits) rejectOption(name, argument);
      listener.checkVariable(variable[0], isExported);
    }
    return args;
  };

const unwrapCommand = createPrefixWrapper({ flags: /^-p$/ });

export const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map(
  Object.entries({
    env: createPrefixWrapper({
      flags: /^(?:-i|--ignore-environment|--unset=\w+)$/,
      valued: /^-u$/,
      assigns: true,
    }),
    sudo: createPrefixWrapper({ flags: /^-[nH]$/, valued: /^-[ug]$/, assigns: true }),
    doas: createPrefixWrapper({ flags: /^-n$/, valued: /^-u$/ }),
    timeout: createPrefixWrapper({
      flags: /^(?:--(?:foreground|preserve-status)|--(?:signal|kill-after)=[\w.]+)$/,
      valued: /^-[sk]$/,
      operands: 1,
    }),
    nice: createPrefixWrapper({ flags: /^-n?\d+$/, valued: /^-n$/ }),
    stdbuf: createPrefixWrapper({ flags: /^-[ioe]\w+$/, valued: /^-[ioe]$/ }),
    setsid: createPrefixWrapper({ flags: /^-[fw]$/ }),
    time: createPrefixWrapper({ flags: /^-[pv]$/ }),
    nohup: createPrefixWrapper({}),
    exec: createPrefixWrapper({}),
    builtin: createPrefixWrapper({}),
    busybox: createPrefixWrapper({}),
    command: (name, args, listener) =>
      /^-[vV]$/.test(args[0]?.value ?? '') ? args : unwrapCommand(name, args, listener),
    xargs: unwrapXargs,
    find: unwrapFind,
    sh: unwrapShell,
    bash: unwrapShell,
    dash: unwrapShell,
    eval: unwrapEval,
    export: createVariableWrapper(/^$/, true),
    unset: createVariableWrapper(/^-v$/, false),
    read: createVariableWrapper(/^-r$/, false),
  } satisfies Record<string, Wrapper>),
);
