import type { Effect } from '@guarded-agents/gate-core';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { matchesOption, isComputed, canBeAnyOption, type Argument } from './argument.ts';
import type { Program } from './program.ts';
import { rejectComputedArgument } from './program-rules.ts';

const SEVERITY: readonly Effect[] = ['read', 'fetch', 'write', 'send', 'destroy'];

/** A fetch beside a write both contacts another host and changes state, as a send does. */
export function combineEffects(first: Effect, second: Effect): Effect {
  if ((first === 'fetch' && second === 'write') || (first === 'write' && second === 'fetch'))
    return 'send';
  return SEVERITY.indexOf(first) > SEVERITY.indexOf(second) ? first : second;
}

/** The first word that gives one of these options, or could turn out to. */
function findOption(
  args: readonly Argument[],
  options: readonly (string | RegExp)[],
): Argument | undefined {
  for (const argument of args) {
    if (canBeAnyOption(argument)) return argument;
    const { value } = argument;
    for (const option of options)
      if (typeof option === 'string' ? matchesOption(value, option) : option.test(value))
        return argument;
  }
  return undefined;
}

export function rejectEscapes(
  name: string,
  { escapes, unsafe }: Program,
  args: readonly Argument[],
  free: readonly Argument[],
): void {
  const suspect = unsafe?.(args);
  // Words that the policy spells out are its author's own.
  let found = suspect && free.includes(suspect) ? suspect : undefined;
  // That search stopped at such a word, so no option may follow it.
  if (suspect) found ??= free.find((word) => canBeAnyOption(word) || word.value.startsWith('-'));
  if (escapes) found ??= findOption(free, escapes);
  if (!found) return;
  if (isComputed(found)) rejectComputedArgument(name, found);
  throwViolation(
    'argument',
    `gives ${quoteExcerpt(found.value)} to ${name}, which could run a program or write a file`,
  );
}

export function getEffect(
  { effect, raisedBy, maxOperands, discardsChanges }: Program,
  args: readonly Argument[],
  canBeFile: (argument: Argument) => boolean,
): Effect {
  if (discardsChanges?.(args, canBeFile)) return 'destroy';
  let total = effect;
  for (const [raised, options] of raisedBy ?? [])
    if (findOption(args, options)) total = combineEffects(total, raised);
  if (maxOperands === undefined) return total;
  const operands = args.filter(({ value }) => !/^-./.test(value) || value === '--');
  const writes = operands.length > maxOperands || operands.some(({ splits }) => splits);
  return writes ? combineEffects(total, 'write') : total;
}

export interface ParsedArguments {
  /** The operands and the options' values, apart from those that are sure to be content. */
  readonly targets: Argument[];
  /** The words that are sure to be the value of a `content` option. */
  readonly optionValues: Set<Argument>;
}

/** Tells options from their values, and targets from content such as a pattern or a file mode. */
export function parseArguments(
  args: readonly Argument[],
  program: Program | undefined,
): ParsedArguments {
  const { content = [], valued = [], switches, joinedTarget, leadingContent } = program ?? {};
  const targets: Argument[] = [];
  const optionValues = new Set<Argument>();
  let hasOptions = true;
  // In `curl -A -H url`, the `-H` is the value of `-A`, and the URL is no header.
  let mayBeValue = false;
  let expectsContent =
    leadingContent &&
    !args.some(({ value }) => leadingContent.unless.some((option) => matchesOption(value, option)));
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] as Argument;
    const { value, start } = argument;
    const next = args[index + 1];
    const isSure: boolean = !mayBeValue;
    mayBeValue = canBeAnyOption(argument);
    if (!hasOptions || value[0] !== '-' || mayBeValue) {
      if (value === '' && args[index - 1]?.value === program?.suffixOption && index > 0) continue;
      if (
        !expectsContent ||
        !isSure ||
        argument.splits ||
        leadingContent?.pattern?.test(value) === false
      )
        targets.push(argument);
      expectsContent = false;
    } else if (value === '--') hasOptions = false;
    else if (isSure && content.includes(value) && !next?.splits) {
      if (next) optionValues.add(next);
      index++;
    } else if (isSure && next && valued.includes(value)) {
      targets.push(next);
      index++;
    } else {
      const [, option = '', attached = joinedTarget?.exec(value)?.[1]] =
        /^(--[^=]+)=(.+)/s.exec(value) ?? /^(-[^-])(\w*\W.*)/s.exec(value) ?? [];
      const patterns = argument.patterns?.map((pattern) =>
        pattern.slice(value.length - (attached?.length ?? 0)),
      );
      if (attached && !content.includes(option)) targets.push({ value: attached, start, patterns });
      mayBeValue = !option.startsWith('--') && !switches?.test(value);
    }
  }
  return { targets, optionValues };
}
