import type { Verification, VerifyOptions } from '@guarded-agents/gate-audit';
import type { ChainLink } from '@guarded-agents/gate-core';
import { z } from 'zod';
import type { Invocation } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { formatCount } from '../../program/format.ts';
import { readLines } from '../../inputs/text-file.ts';

export const trustOptions = {
  key: { value: 'KEY', multiple: true, help: 'Also trust this public key, from "gate audit key"' },
  checkpoints: { value: 'FILE', help: 'Checkpoints that were kept elsewhere, as JSON Lines' },
} as const;

const link = z.looseObject({ seq: z.int().positive(), hash: z.string() });

export async function readVerifyOptions(
  invocation: Invocation<typeof trustOptions>,
): Promise<VerifyOptions> {
  const { options, output, signal } = invocation;
  return {
    trustedKeys: options.key,
    checkpoints: options.checkpoints ? await readCheckpoints(options.checkpoints, signal) : [],
    signal,
    onProgress: (count) => output.showProgress(() => `Checked ${formatCount(count, 'record')}`),
  };
}

async function readCheckpoints(file: string, signal: AbortSignal): Promise<ChainLink[]> {
  const links: ChainLink[] = [];
  let number = 0;
  for await (const line of readLines(file, signal)) {
    number++;
    try {
      if (line.trim()) links.push(link.parse(JSON.parse(line.trim())));
    } catch {
      throw new UsageError(`${file}:${number}: This line is not a checkpoint.`);
    }
  }
  return links;
}

export function formatVerification(verification: Verification): string[] {
  const { intact, records, prunedThrough, lastSeq, signedThrough, faults } = verification;
  const size = formatCount(records, 'record');
  const lines = intact
    ? [`The log is intact: ${size}, signed through record ${signedThrough}.`]
    : [`The log does not verify (${size} read).`, ...faults.map(({ message }) => `  ${message}`)];
  if (intact && prunedThrough > 0) lines.push(`Records 1 to ${prunedThrough} were pruned.`);
  if (intact && signedThrough < lastSeq)
    lines.push(
      `The last ${formatCount(lastSeq - signedThrough, 'record')}: not signed, so not proven.`,
    );
  if (intact && records > 0 && verification.witnessedThrough === 0)
    lines.push('No checkpoint from outside the database was at hand, so a cut end cannot show.');
  if (verification.unknownKeys.length > 0 && (!intact || signedThrough < lastSeq)) {
    lines.push(
      'These keys signed, and are not trusted. If "gate audit key" prints one on a machine of yours, pass it with --key:',
      ...verification.unknownKeys.map((key) => `  ${key}`),
    );
  }
  return lines;
}
