import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { isComputed, type Argument } from './argument.ts';
import { hasInput, type CommandInput } from './syntax-walk.ts';

/** What an interpreter or a launcher is about to run. */
export type CodeSource =
  | { readonly kind: 'file'; readonly file: Argument }
  | { readonly kind: 'inline'; readonly code: string; readonly word?: Argument }
  | { readonly kind: 'command'; readonly words: Argument[] };

const INTERPRETER = /^(?:python[\d.]*|node|ruby|perl|php)$/;
const CODE_OPTION = /^(?:-[a-zA-Z]*[ceE]|-p|--eval|--print)$/;
const ATTACHED_CODE = /^(?:-[a-zA-Z]*?[ce](?=.*\W)|--eval=|--print=)(.+)/s;
const VALUED_OPTION = /^(?:-[WXrI]|--(?:require|import|loader|input-type|conditions))$/;
const LAUNCHER = /^(?:(?:pnpm|yarn|bundle) exec|(?:uv|poetry|pipenv|pdm) run)$/;
// These modules install, publish or serve, so they need a rule of their own.
const COMMAND_MODULE =
  /^(?:pip|pipx|twine|uv|poetry|pdm|hatch|flit|maturin|keyring|webbrowser|http\.server|\w+lib)$/;
// A heuristic for short programs. It cannot tell what arbitrary code does.
const SENSITIVE_CODE =
  /\b(?:https?|ftp|wss?):\/\/(?!(?:localhost|127\.0\.0\.1)[:/'"])|\b(?:socket|urllib|smtplib|subprocess|child_process|popen|environ|getenv|ENV|expanduser|homedir|rmtree|rmSync|rm_rf|b64decode|__import__)\b|\bprocess\s*(?:\.env\b|\[)|=\s*process\b(?![.(])|\bPath\.home\b|(?<![.\w])(?:exec|eval|system|fetch)\s*\(|\bos\.(?:system|exec\w*|spawn\w*)\b|\brequests\.(?:get|post|put)\b|['"](?:node:)?(?:net|https?|dgram)['"]/;
const PATH_LITERAL =
  /['"]((?:~|\.\.|\/(?:etc|home|root|Users|var|proc|dev))\/[^'"\s]*|(?:[\w./-]*\/)?\.[a-z][\w./-]*)['"]/g;

/**
 * Finds the code that a command runs, if its program is an interpreter or a launcher.
 *
 * @throws A violation if the code comes from a pipe or is computed.
 */
export function findCodeSource(
  name: string,
  args: Argument[],
  input: CommandInput,
): CodeSource | undefined {
  if (LAUNCHER.test(`${name} ${args[0]?.value}`))
    return { kind: 'command', words: args.slice(args[1]?.value === '--' ? 2 : 1) };
  if (name === 'source' || name === '.') return args[0] && { kind: 'file', file: args[0] };
  if (!INTERPRETER.test(name)) return undefined;
  for (let index = 0; index < args.length && args[index]?.value !== '-'; index++) {
    const [word, next] = args.slice(index, index + 2) as [Argument, Argument?];
    const attachedCode = ATTACHED_CODE.exec(word.value)?.[1];
    if (!word.value.startsWith('-')) return { kind: 'file', file: word };
    if (attachedCode) return parseInlineCode(name, word, attachedCode);
    const isCodeOption = CODE_OPTION.test(word.value) || (name === 'php' && word.value === '-r');
    if (next && isCodeOption) return parseInlineCode(name, next, next.value);
    const moduleMatch = name.startsWith('python') ? /^-[a-zA-Z]*?m(.*)/.exec(word.value) : null;
    if (moduleMatch) {
      const [module, ...rest] = moduleMatch[1]
        ? [{ ...word, value: moduleMatch[1] }, ...args.slice(index + 1)]
        : args.slice(index + 1);
      return module && (isComputed(module) || COMMAND_MODULE.test(module.value))
        ? { kind: 'command', words: [module, ...rest] }
        : undefined;
    }
    if (VALUED_OPTION.test(word.value)) index++;
  }
  if (input.text !== undefined) return { kind: 'inline', code: input.text };
  if (hasInput(input)) throwViolation('code', `runs ${name} on its input, which cannot be checked`);
  return undefined;
}

function parseInlineCode(name: string, word: Argument, code: string): CodeSource {
  if (isComputed(word))
    throwViolation('code', `gives ${name} code that is not known until it runs`);
  return { kind: 'inline', code, word };
}

/**
 * Returns the string literals of `code` that look like hidden files or paths outside a project.
 *
 * @throws A violation if `code` names the network, the environment or another process.
 */
export function inspectInlineCode(name: string, code: string): Argument[] {
  const match = SENSITIVE_CODE.exec(code);
  if (match)
    throwViolation(
      'code',
      `gives ${name} code with ${quoteExcerpt(match[0])}, which could reach the network, the environment or another program`,
    );
  return [...code.matchAll(PATH_LITERAL)].map(([, value = '']) => ({ value }));
}
