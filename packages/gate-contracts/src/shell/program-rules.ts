import { matchesPattern, type Effect } from '@guarded-agents/gate-core';
import { z } from 'zod';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import {
  getPatterns,
  matchesOption,
  isComputed,
  canBeAnyOption,
  type Argument,
} from './argument.ts';

const MAX_LISTED_FORMS = 8;

const commandStart = z
  .string()
  .regex(/^[^\s*]+(?: [^\s*]+)*$/, 'Write a program and its first words, such as "git status".');

const programSetting = z.union([
  commandStart,
  z.strictObject({
    run: z.union([commandStart, z.array(commandStart).min(1)]),
    args: z.array(z.string()).optional(),
    deny: z.array(z.string().min(1)).optional(),
    effect: z.enum(['read', 'fetch', 'write', 'send', 'destroy']).optional(),
  }),
]);

export const programsSetting = z
  .array(programSetting)
  .min(1)
  .superRefine((settings, context) => {
    const seen = new Set<string>();
    for (const [position, setting] of settings.entries())
      for (const run of [typeof setting === 'string' ? setting : setting.run].flat()) {
        if (seen.has(run))
          context.addIssue({
            code: 'custom',
            path: [position],
            message: `"${run}" is listed twice, and only one entry could apply.`,
          });
        seen.add(run);
      }
  });

export interface ProgramRule {
  readonly run: string;
  /** The words after the program's name that `run` fixes. */
  readonly fixed: readonly string[];
  readonly args?: readonly string[];
  readonly deny?: readonly string[];
  readonly effect?: Effect;
}

export interface ProgramRules {
  /** Finds the rule that fixes most of a command's words, and holds the other words to it. */
  findRule(
    name: string,
    args: readonly Argument[],
    optionValues: ReadonlySet<Argument>,
  ): ProgramRule;
  hasProgram(name: string): boolean;
  /** Whether a rule fixes the first of these words, and the command is of that rule's form. */
  hasExplicitRule(name: string, args: readonly Argument[]): boolean;
}

export function compileProgramRules(settings: z.infer<typeof programsSetting>): ProgramRules {
  const byName = new Map<string, ProgramRule[]>();
  for (const setting of settings) {
    const entry = typeof setting === 'string' ? { run: setting } : setting;
    for (const run of [entry.run].flat()) {
      const [name = '', ...fixed] = run.split(' ');
      byName.getOrInsert(name, []).push({ ...entry, run, fixed });
    }
  }
  for (const rules of byName.values())
    rules.sort((first, second) => second.fixed.length - first.fixed.length);

  const findRule: ProgramRules['findRule'] = (name, args, optionValues) => {
    const rules = byName.get(name);
    if (!rules)
      throwViolation('program', `runs ${quoteExcerpt(name)}, which is not an allowed program`);
    for (const rule of rules) {
      if (!hasPrefix(name, args, rule.fixed)) {
        if (rule.args ?? rule.deny ?? rule.effect) rejectOptionBeforeSubcommand(name, rule, args);
        continue;
      }
      if (rule.args ?? rule.deny)
        for (const argument of args.slice(rule.fixed.length))
          validateArgument(rule, argument, optionValues.has(argument));
      return rule;
    }
    const given = [name, ...args.slice(0, 3).map(({ value }) => value)].join(' ');
    if (rules.length > MAX_LISTED_FORMS)
      throwViolation(
        'program',
        `runs ${quoteExcerpt(given)}, which is not an allowed form of ${name}`,
      );
    const allowed = rules.map(({ run }) => run).join(', ');
    return throwViolation('program', `runs ${quoteExcerpt(given)}. Allowed forms: ${allowed}`);
  };
  const hasExplicitRule: ProgramRules['hasExplicitRule'] = (name, args) =>
    byName.get(name)?.some(({ fixed }) => fixed.length > 0 && hasPrefix(name, args, fixed)) ??
    false;
  return { findRule, hasExplicitRule, hasProgram: (name) => byName.has(name) };
}

/** `npm --silent run x` is `npm run x`, and must not pass that rule by for a laxer one. */
function rejectOptionBeforeSubcommand(
  name: string,
  { run, fixed }: ProgramRule,
  args: readonly Argument[],
): void {
  const position = fixed.findIndex((word, index) => args[index]?.value !== word);
  const option = args[position]?.value;
  if (!option || !/^[-+]/.test(option)) return;
  if (args.slice(position).some((word) => word.value === fixed[position] || isComputed(word)))
    throwViolation(
      'argument',
      `gives ${quoteExcerpt(option)} to ${name} ahead of what may be "${run}". Put it after those words`,
    );
}

function hasPrefix(name: string, args: readonly Argument[], fixed: readonly string[]): boolean {
  for (let position = 0; position < fixed.length; position++) {
    const argument = args[position];
    // It could turn out to be this rule's word, and so escape it for a laxer rule.
    if (argument && isComputed(argument)) rejectComputedArgument(name, argument);
    if (argument?.value !== fixed[position]) return false;
  }
  return true;
}

export function rejectComputedArgument(name: string, { value }: Argument): never {
  throwViolation(
    'argument',
    `gives ${quoteExcerpt(value)} to ${name}, and its value is not known until it runs. Write it out, or begin a pattern with ./`,
  );
}

function validateArgument(
  { run, args, deny = [] }: ProgramRule,
  argument: Argument,
  isOptionValue: boolean,
): void {
  // An option's value is no option, whatever it holds.
  const denied = isOptionValue ? deny.filter((pattern) => !pattern.startsWith('-')) : deny;
  const patterns = getPatterns(argument);
  const isLiteral =
    !isComputed(argument) || patterns?.every((pattern) => !/[*?[~<\s]/.test(pattern));
  const deniesOptionsAlone = !args && denied.every((pattern) => pattern.startsWith('-'));
  if (!isLiteral && (!deniesOptionsAlone || (!isOptionValue && canBeAnyOption(argument))))
    rejectComputedArgument(run, argument);
  for (const value of patterns ?? [argument.value]) {
    const isDenied = (pattern: string): boolean =>
      matchesOption(value, pattern) || matchesPattern(maskSlashes(pattern), maskSlashes(value));
    if (
      denied.some(isDenied) ||
      (args && !args.some((pattern) => matchesAllowedPattern(pattern, value)))
    )
      throwViolation('argument', `gives ${quoteExcerpt(value)} to ${run}, which is not allowed`);
  }
}

/** In an argument, `*` crosses `/`. */
const maskSlashes = (text: string): string => text.replaceAll('/', '\0');

/** A `*` admits no option unless the pattern is one, and no step up to a parent directory. */
function matchesAllowedPattern(pattern: string, value: string): boolean {
  if (pattern === value) return true;
  if (value.startsWith('-') !== pattern.startsWith('-') || /(?:^|[/=])\.\.(?:\/|$)/.test(value))
    return false;
  return matchesPattern(maskSlashes(pattern), maskSlashes(value));
}
