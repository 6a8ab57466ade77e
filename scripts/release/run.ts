import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/** This process's environment, without the variables that lead to the workspace's modules or caches. */
const isolatedEnvironment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(NODE_PATH|NODE_OPTIONS|NODE_COMPILE_CACHE|npm_config_local_prefix|npm_package_|VITEST)/.test(
          name,
        ),
    ),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((directory) => !directory.endsWith('node_modules/.bin'))
    .join(delimiter),
};

/** Runs a command and gives its output. If it fails, the error holds all that it printed. */
export function runCommand(cwd: string, command: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(
      command,
      args,
      { cwd, env: isolatedEnvironment, maxBuffer: Infinity },
      (error, stdout) => {
        const output = stripVTControlCharacters(stdout).trim();
        if (error) reject(new Error(`In ${cwd}: ${error.message}\n${output}`));
        else resolve(output);
      },
    ).stdin?.end();
  });
}
