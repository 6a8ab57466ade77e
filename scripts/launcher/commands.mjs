import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A failure whose message is all that the user needs. */
export class SetupError extends Error {}

export const getSearchPath = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

export function prependPath(directory) {
  process.env.PATH = [directory, ...getSearchPath()].join(delimiter);
}

/** Every executable with one of these names in these directories, in the directories' order. */
export function findExecutables(names, directories = getSearchPath()) {
  return directories
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .filter(isExecutable);
}

/** Runs a step of the set-up. What it prints goes to stderr, which leaves stdout to the task. */
export function runSetupCommand(command, args, env = {}) {
  const { status, error } = spawnSync(command, args, {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
  });
  if (status === 0) return;
  throw new SetupError(`"${[command, ...args].join(' ')}" failed. ${error?.message ?? ''}`.trim());
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
