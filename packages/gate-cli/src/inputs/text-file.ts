import { createInterface } from 'node:readline';
import { UsageError } from '../program/usage-error.ts';
import { openInputStream } from './input-stream.ts';

/** The lines of a UTF-8 file, or of standard input for `-`, in constant memory. */
export async function* readLines(file: string, signal?: AbortSignal): AsyncGenerator<string> {
  const input = openInputStream(file, signal);
  try {
    yield* createInterface({ input, crlfDelay: Infinity });
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${(error as Error).message}`);
  } finally {
    input.destroy();
  }
}
