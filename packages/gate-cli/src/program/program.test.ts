import { expect, it } from 'vitest';
import { commands } from '../commands/index.ts';
import { createProject } from '../test-support/run-gate.ts';
import { formatCommandHelp } from './help.ts';
import { parseArguments } from './parse-arguments.ts';

const command = {
  operands: 'ID',
  options: {
    tenant: { value: 'T', default: 'default', help: '' },
    plugin: { value: 'M', multiple: true, help: '' },
    json: { help: '' },
  },
};

it('parses options and operands', () => {
  expect(parseArguments(command, ['7', '--plugin', 'a', '--plugin=b'])).toEqual({
    options: { tenant: 'default', plugin: ['a', 'b'], json: false },
    operands: ['7'],
    program: [],
  });
});

it.each([
  [['7', '--tenat', 'a'], 'Did you mean "--tenant"?'],
  [['7', '--tenant', ''], '--tenant is empty'],
  [['7', '--tenant', 'a', '--tenant', 'b'], 'only once'],
  [[], 'ID is required'],
  [['7', '8'], 'Unexpected argument "8"'],
])('refuses %j', (args, message) => {
  expect(() => parseArguments(command, args)).toThrow(message);
});

it('has help for every command, which names each option', async () => {
  const listLeafCommands = (table) =>
    Object.values(table).flatMap((entry) =>
      entry.commands ? listLeafCommands(entry.commands) : entry,
    );
  for (const { summary, load } of listLeafCommands(commands)) {
    const { command: loaded } = await load();
    const help = formatCommandHelp('gate', summary, loaded).join('\n');
    for (const name of Object.keys(loaded.options)) expect(help).toContain(`--${name}`);
  }
});

it('exits with 0 for help, and with 2 for an unknown command', async () => {
  const { gate } = createProject();
  expect(await gate('--help')).toMatchObject({ status: 0, stdout: expect.stringMatching(/audit/) });
  expect(await gate('audit', 'verfy')).toEqual({
    status: 2,
    stdout: '',
    stderr: 'gate: Unknown command "verfy". Did you mean "verify"?\n',
  });
});
