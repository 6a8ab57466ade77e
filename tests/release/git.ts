import { runCommand } from '../../scripts/release/run.ts';

export const runGit = (directory: string, ...args: string[]) =>
  runCommand(
    directory,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    ...args,
  );
