import { fstatSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { toPrintableJson } from '@guarded-agents/gate-core/internal';
import { StopError } from '../../program/stop-signal.ts';
import { UsageError } from '../../program/usage-error.ts';
import type { StepDecision } from './replayer.ts';
import type { Trace } from './trace.ts';

const BATCH_CHARACTERS = 64_000;

export interface DecisionsFile {
  add(trace: Trace, decisions: readonly StepDecision[]): Promise<void>;
  close(): Promise<void>;
}

/** Opens the file of `--decisions`, unless that would overwrite an input, or an input is missing. */
export async function openDecisionsFile(
  path: string,
  inputs: readonly string[],
): Promise<DecisionsFile> {
  const existing = statSync(path, { throwIfNoEntry: false });
  for (const input of inputs) {
    const { dev, ino } = statSync(input);
    if (existing?.isFile() && existing.dev === dev && existing.ino === ino)
      throw new UsageError(`--decisions would overwrite ${input}, which is an input.`);
  }
  const file = await open(path, 'w');
  const isOutput = existing?.ino === fstatSync(process.stdout.fd).ino;
  let batch = '';
  const flushBatch = async (): Promise<void> => {
    const text = batch;
    batch = '';
    await file.writeFile(text).catch((error: NodeJS.ErrnoException) => {
      // On standard output, EPIPE is not a failure.
      throw error.code === 'EPIPE' && isOutput ? new StopError(0) : error;
    });
  };
  return {
    async add({ id: trace }, decisions) {
      for (const { step, decision, stage = null, reason = null } of decisions)
        batch += `${toPrintableJson(JSON.stringify({ trace, step, decision, stage, reason }))}\n`;
      if (batch.length > BATCH_CHARACTERS) await flushBatch();
    },
    close: () => flushBatch().finally(() => file.close()),
  };
}
