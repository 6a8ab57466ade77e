import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { toPrintable } from '@guarded-agents/gate-core/internal';
import type { Invocation, Status } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';

export const outputOptions = {
  output: { value: 'FILE', short: 'o', help: 'Write the policy to this file, as UTF-8' },
  force: { help: 'Let --output replace an existing file' },
  json: { help: 'Print the policy as JSON, without comments or suggestions' },
} as const;

/** Writes `config` under `--json` and otherwise `yamlLines`, to `--output` or to standard output. */
export async function writePolicy(
  { options, output }: Invocation<typeof outputOptions>,
  config: unknown,
  yamlLines: string[],
): Promise<Status> {
  const { output: file, force, json } = options;
  if (file === undefined) {
    await (json ? output.printJson(config) : output.printLines(yamlLines));
    return 0;
  }
  const text = json ? JSON.stringify(config, undefined, 2) : yamlLines.map(toPrintable).join('\n');
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, `${text}\n`, { flag: force ? 'w' : 'wx' }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
      throw new UsageError(`${file} exists. Add --force to replace it.`);
    },
  );
  return 0;
}
