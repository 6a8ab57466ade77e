import type { Command, CommandTable } from './command.ts';

export function formatGroupHelp(name: string, table: CommandTable): string[] {
  return [
    `Usage: ${name} COMMAND [options]`,
    '',
    ...formatColumns(Object.entries(table).map(([word, { summary }]) => [word, summary])),
    '',
    `"${name} COMMAND --help" describes one.`,
    'Exit status: 0 for success, 1 for a finding, 2 for bad usage or input.',
  ];
}

export function formatCommandHelp(name: string, summary: string, command: Command): string[] {
  const options = Object.entries(command.options);
  const required = options.flatMap(([key, option]) =>
    option.required ? `--${key} ${option.value}` : [],
  );
  const program = command.runsProgram && '[-- COMMAND...]';
  return [
    ['Usage:', name, ...required, '[options]', command.operands, program].filter(Boolean).join(' '),
    '',
    `${summary}.`,
    ...(command.details ?? []),
    '',
    ...formatColumns(
      options.map(([key, option]) => [
        [option.short && `-${option.short},`, `--${key}`, option.value].filter(Boolean).join(' '),
        option.help + (option.default === undefined ? '' : ` (default: ${option.default})`),
      ]),
    ),
  ];
}

function formatColumns(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}
