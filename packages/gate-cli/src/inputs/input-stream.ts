import { createReadStream } from 'node:fs';
import { PassThrough, pipeline, type Readable } from 'node:stream';

/** A file's bytes, or standard input's for `-`. It fails at an abort, even while a pipe is silent. */
export function openInputStream(file: string, signal?: AbortSignal): Readable {
  const source = file === '-' ? process.stdin : createReadStream(file);
  return pipeline(source, new PassThrough({ signal }), () => undefined);
}
