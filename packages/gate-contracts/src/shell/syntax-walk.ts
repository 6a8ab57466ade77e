import { loadShellParser } from '#parsers';
import type { WorkingDirectory } from './working-directory.ts';
import type {
  AndOr,
  Assignment,
  Command,
  For,
  ParsedScript,
  Pipeline,
  Redirect,
  Redirection,
  SyntaxNode,
  Word,
} from 'unbash';
import { formatExcerpt, quoteExcerpt, throwViolation } from '../common/violation.ts';
import { getPatterns, parseArgument, type Argument } from './argument.ts';

/** The standard input of a simple command. */
export interface CommandInput {
  /** The words of the earlier commands of its pipeline. A compound command has none. */
  readonly upstream: readonly (readonly Argument[])[];
  /** The text of its here-document or here-string. */
  readonly text?: string;
  /** Whether it reads a file or a descriptor. */
  readonly isRedirected?: boolean;
}

/** Receives every command, assignment and redirection of a script, in order. */
export interface ScriptListener {
  readonly directory: WorkingDirectory;
  /** The number of scripts that enclose the current one, including those of wrappers. */
  scriptDepth: number;
  /** The values of the variables of the enclosing `for` loops, where they are known. */
  readonly loopVariables: Map<string, readonly string[]>;
  /** Set before each call of `analyzeCommand`. */
  input: CommandInput;
  analyzeCommand(words: Argument[]): void;
  /** `visit` reports the commands of one iteration. */
  analyzeLoop(visit: () => void): void;
  /** `isExported` is true if child processes are certain to inherit the variable. */
  checkVariable(name: string, isExported: boolean, value?: string): void;
  checkExpansion(name: string): void;
  checkRedirect(file: Argument, writes: boolean): void;
}

// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0b-\x1f\x7f]/;
// A line continued in the middle of a word can join `$` to `(`.
const SPLIT_WORD = /\S\\\n(?![ \t])/;
const PLAIN_PARAMETER =
  /^\$\{#?(?:\w+|[@*#?]|PIPESTATUS\[[\d@]\])(?:(?::?[-+?]|##?|%%?|\/\/?|\^\^?|,,?)[^'"`\\$(){}<>]*)?\}$/;
const PLAIN_ARITHMETIC = /^\$\(\([\d\s+*/%()-]*\)\)$/;
const DESCRIPTOR = /^(?:\d+|-)$/;
// The parser's time grows faster than the text where these nest or wait for their bodies.
const OPENINGS = /[$<>]\(|<</g;
const MAX_OPENINGS = 500;
const MAX_DEPTH = 16;
// Bash expands braces first, so `{$,}{a@P}` builds an expansion and `{Z..a}` a backtick.
const BUILDS_SYNTAX = /\$[,}]|\{(?:[A-Z]\.\.[a-z]|[a-z]\.\.[A-Z])/;

function rejectConstruct(text: string, reason: string): never {
  throwViolation('construct', `has ${quoteExcerpt(text)}, ${reason}`);
}

/**
 * Reads a script by Bash's grammar. A construct is refused unless it is named here, as is one that
 * a POSIX shell would split into other commands.
 */
export function walkScript(source: string, listener: ScriptListener): void {
  const { parse, forEachChild } = loadShellParser();
  const { directory, loopVariables } = listener;
  // The commands of a nested script or of a compound command inherit the input, which is not analysed.
  let inheritsInput = listener.scriptDepth > 0 && hasInput(listener.input);

  const visitNode = (node: SyntaxNode): void => {
    switch (node.type) {
      case 'Script':
        if (++listener.scriptDepth > MAX_DEPTH)
          throwViolation('size', `nests more than ${MAX_DEPTH} scripts`);
        rejectParseErrors(node);
        for (const statement of node.commands) visitNode(statement.command);
        listener.scriptDepth--;
        return;
      case 'Command':
        visitCommand(node, inheritsInput ? [[]] : []);
        return;
      case 'Pipeline':
        return visitPipeline(node);
      case 'Word':
        rejectAmbiguousBraces(node);
        if (node.parts) for (const part of node.parts) visitNode(part);
        else rejectUnterminatedExpansion(node.text);
        return;
      case 'Literal':
        return rejectUnterminatedExpansion(node.text);
      case 'SimpleExpansion':
        return listener.checkExpansion(node.text.slice(1));
      case 'SingleQuoted':
      case 'FileDescriptor':
      case 'HereDocDelimiter':
      case 'Time':
      case 'Negation':
        return;
      case 'AnsiCQuoted':
        if (node.text.includes("\\'")) rejectConstruct(node.text, 'which shells end differently');
        return;
      // Bash evaluates a variable's text in an index, an offset or a sum, and runs what it finds.
      case 'ParameterExpansion':
        if (!PLAIN_PARAMETER.test(node.text)) rejectConstruct(node.text, 'which could run code');
        return listener.checkExpansion(node.parameter);
      case 'ArithmeticExpansion':
        if (!PLAIN_ARITHMETIC.test(node.text)) rejectConstruct(node.text, 'which could run code');
        return;
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        if (!node.script || /^`[^]*\\|^\$\{/.test(node.text))
          rejectConstruct(node.text, 'which shells read differently. Write $(…)');
        return directory.runIsolated(() => visitNode(node.script as ParsedScript));
      case 'Assignment':
        return visitAssignment(node, false);
      case 'Redirect':
        visitRedirect(node);
        break;
      case 'HereDoc':
        if (!node.closing) throwViolation('syntax', 'has a here-document with no end');
        if (!/^(?:\\?[\w.-]+|'[\w. -]+'|"[\w. -]+")$/.test(node.delimiter?.text ?? ''))
          throwViolation('construct', 'has a here-document whose delimiter is not a plain word');
        if (!node.delimiter?.quoted && node.body.text.includes('\\\n'))
          throwViolation('construct', 'continues a line in a here-document. Quote its delimiter');
        break;
      case 'For':
        return visitFor(node);
      case 'While':
        return listener.analyzeLoop(() => forEachChild(node, visitNode));
      case 'AndOr':
        return visitAndOr(node);
      case 'Subshell':
        return directory.runIsolated(() => forEachChild(node, visitNode));
      case 'Redirected':
        // The shell opens the files before it runs the commands.
        for (const redirection of node.redirects) visitNode(redirection);
        return visitWithInput(node.command, node.redirects.some(isInputRedirection));
      case 'Statement':
      case 'CompoundList':
      case 'BraceGroup':
      case 'If':
      case 'Elif':
      case 'Case':
      case 'CaseItem':
      case 'HereString':
      case 'HereDocBody':
      case 'DoubleQuoted':
      case 'Glob':
      case 'BraceExpansion':
        break;
      default: {
        const hint = node.type === 'TestCommand' ? '. Write [ … ]' : '';
        rejectConstruct(source.slice(node.pos, node.end), `which cannot be checked${hint}`);
      }
    }
    forEachChild(node, visitNode);
  };

  /** A command after `cd a &&` runs only in `a`, unless an `||` could have skipped that `cd`. */
  const visitAndOr = ({ commands, operators }: AndOr): void => {
    const skipped = new Set(directory.candidates);
    for (const [index, command] of commands.entries()) {
      visitNode(command);
      for (const candidate of directory.candidates) skipped.add(candidate);
      const isCd = command.type === 'Command' && command.name?.text === 'cd';
      if (operators[index] !== '&&') directory.addCandidates([...skipped]);
      else if (isCd && operators[index - 1] !== '||') directory.assumeChangeSucceeded();
    }
  };

  const visitFor = ({ name, wordlist, body }: For): void => {
    listener.checkVariable(name.value, false);
    const values = wordlist?.map((word) => getPatterns(visitWord(word)));
    if (values?.length && values.every((patterns) => patterns !== undefined))
      loopVariables.set(name.value, values.flat());
    listener.analyzeLoop(() => visitNode(body));
    loopVariables.delete(name.value);
  };

  const visitWithInput = (node: SyntaxNode, hasOwnInput: boolean): void => {
    const previous = inheritsInput;
    inheritsInput ||= hasOwnInput;
    visitNode(node);
    inheritsInput = previous;
  };

  const visitPipeline = ({ commands }: Pipeline): void => {
    const upstream: Argument[][] = inheritsInput ? [[]] : [];
    for (const command of commands) {
      if (command.type !== 'Command') visitWithInput(command, upstream.length > 0);
      upstream.push(command.type === 'Command' ? visitCommand(command, upstream) : []);
    }
  };

  /** Returns the command's words, or none if a redirection supplies its input. */
  const visitCommand = (
    { name, prefix, suffix, redirects }: Command,
    upstream: Argument[][],
  ): Argument[] => {
    const words: Argument[] = [];
    let hasCombinedRedirect = false;
    for (const node of prefix) {
      // There it only says how `read` splits its line.
      if (node.type === 'Assignment' && node.text === 'IFS=' && name?.text === 'read') continue;
      if (node.type === 'Assignment') visitAssignment(node, name !== undefined);
      else visitNode(node);
      if (name && node.type === 'Redirect' && node.operator[0] === '&') rejectWordAfterRedirect();
    }
    for (const node of suffix) {
      if (node.type === 'Word' || node.type === 'Assignment') {
        if (hasCombinedRedirect) rejectWordAfterRedirect();
        if (node.type === 'Word') words.push(visitWord(node));
        else {
          visitAssignment(node, true);
          words.push({ value: node.text, start: `${node.name}=` });
        }
      } else {
        hasCombinedRedirect ||= node.operator[0] === '&';
        visitNode(node);
      }
    }
    if (!name) return [];
    words.unshift(visitWord(name));
    const redirection = redirects.findLast(isInputRedirection);
    listener.input = {
      upstream,
      text: getInputText(redirection),
      isRedirected: redirection !== undefined,
    };
    listener.analyzeCommand(words);
    return redirection ? [] : words;
  };

  const visitWord = (node: Word): Argument => {
    visitNode(node);
    return parseArgument(node, loopVariables);
  };

  const visitAssignment = (node: Assignment, isExported: boolean): void => {
    if (node.index || node.value.type !== 'Word')
      rejectConstruct(node.text, 'and arrays cannot be checked');
    listener.checkVariable(node.name, isExported, node.append ? undefined : node.value.text);
    visitNode(node.value);
  };

  const visitRedirect = ({ operator, target }: Redirect): void => {
    if (!target) throwViolation('syntax', `has ${operator} with no file`);
    if (operator.endsWith('&') && DESCRIPTOR.test(target.text)) return;
    // Bash expands the word after `>&` twice.
    if (operator.endsWith('&')) rejectConstruct(operator + target.text, 'which is no descriptor');
    listener.checkRedirect(parseArgument(target, loopVariables), operator !== '<');
  };

  const unsafe = CONTROL.exec(source) ?? SPLIT_WORD.exec(source);
  if (unsafe)
    throwViolation(
      'syntax',
      `has a control character or a split word at ${quoteExcerpt(source.slice(unsafe.index))}`,
    );
  if ((source.match(OPENINGS)?.length ?? 0) > MAX_OPENINGS)
    throwViolation('size', `has more than ${MAX_OPENINGS} substitutions and here-documents`);
  visitNode(parse(source));
}

export const hasInput = ({ upstream, isRedirected }: CommandInput): boolean =>
  upstream.length > 0 || isRedirected === true;

const isInputRedirection = ({ operator }: Redirection): boolean => operator.startsWith('<');

/** The text of a here-document or here-string, unless a command substitution supplies part of it. */
function getInputText(redirection: Redirection | undefined): string | undefined {
  if (!redirection || redirection.type === 'Redirect') return undefined;
  if (redirection.type === 'HereDoc' && redirection.delimiter?.quoted) return redirection.body.text;
  const text = redirection.type === 'HereDoc' ? redirection.body.text : redirection.target?.value;
  return text === undefined || /[$`]/.test(text) ? undefined : text;
}

/** The parser leaves an expansion as plain text where it finds no end to it. */
function rejectUnterminatedExpansion(text: string): void {
  if (text.match(/\\.|\$[[({]/gs)?.some((token) => token.startsWith('$')))
    throwViolation('syntax', `has an expansion with no end in ${quoteExcerpt(text)}`);
}

function rejectAmbiguousBraces({ text, parts }: Word): void {
  const getUnquotedText = (types: readonly string[]): string =>
    parts?.map((part) => (types.includes(part.type) ? part.text : '_')).join('') ?? text;
  if (BUILDS_SYNTAX.test(getUnquotedText(['Literal', 'Glob', 'BraceExpansion'])))
    rejectConstruct(text, 'whose braces could build another expansion');
  // Bash expands `{a},b}`, which the parser takes for plain text.
  let open: number | undefined;
  for (const mark of getUnquotedText(['Literal', 'Glob']).match(/\\.|[{}]/gs) ?? []) {
    if (mark === '{') open = (open ?? 0) + 1;
    else if (mark === '}' && open !== undefined && --open < 0)
      rejectConstruct(text, 'whose braces do not pair up. Quote it');
  }
}

/** A POSIX shell reads `a &>file b` as two commands. */
function rejectWordAfterRedirect(): never {
  throwViolation(
    'construct',
    'has a word after &>, which some shells run. Put the redirection last',
  );
}

function rejectParseErrors({ errors }: ParsedScript): void {
  const error = errors?.[0];
  if (error)
    throwViolation(
      'syntax',
      `is not valid shell at character ${error.pos + 1}: ${formatExcerpt(error.message)}`,
    );
}
