import { parseArgs } from 'node:util';
import { suggestName } from '@guarded-agents/gate-core/internal-text';
import type { Command, Invocation } from './command.ts';
import { UsageError } from './usage-error.ts';

export function parseArguments(
  command: Command,
  words: string[],
): Pick<Invocation, 'options' | 'operands' | 'program'> {
  const end = command.runsProgram && words.includes('--') ? words.indexOf('--') : words.length;
  const specs = Object.entries(command.options);
  const config = {
    args: words.slice(0, end),
    allowPositionals: true,
    options: Object.fromEntries(
      specs.map(([name, { value, short }]) => [
        name,
        { type: value ? 'string' : 'boolean', multiple: true, ...(short && { short }) } as const,
      ]),
    ),
  };
  for (const token of parseArgs({ ...config, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option' || Object.hasOwn(command.options, token.name)) continue;
    const valid = specs.map(([name]) => `--${name}`);
    throw new UsageError(`Unknown option "${token.rawName}".${suggestName(token.rawName, valid)}`);
  }

  const { values, positionals } = parseArgs(config);
  const options = specs.map(([name, spec]) => {
    const given = values[name] ?? [];
    if (spec.required && given.length === 0)
      throw new UsageError(`--${name} ${spec.value} is required.`);
    // An unset shell variable must not select the default, or everything.
    if (given.includes('')) throw new UsageError(`--${name} is empty.`);
    if (!spec.value) return [name, given.length > 0];
    if (spec.multiple) return [name, given];
    if (given.length > 1) throw new UsageError(`--${name} can be given only once.`);
    return [name, given[0] ?? spec.default];
  });
  checkOperands(command, positionals);
  return {
    options: Object.fromEntries(options) as Invocation['options'],
    operands: positionals,
    program: words.slice(end + 1),
  };
}

function checkOperands(
  { operands: syntax = '', runsProgram }: Command,
  given: readonly string[],
): void {
  const names = syntax.split(' ').filter((word) => /[A-Z]/.test(word));
  const missing = names.filter((name) => !name.startsWith('['))[given.length];
  if (missing) throw new UsageError(`${missing.replace('...', '')} is required.`);
  if (given.length > names.length && !syntax.includes('...'))
    throw new UsageError(
      `Unexpected argument "${given[names.length]}".${runsProgram ? ' A command follows "--".' : ''}`,
    );
}
