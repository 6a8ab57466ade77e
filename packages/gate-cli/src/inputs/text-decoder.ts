import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** Creates a strict decoder for the encoding that the byte-order mark of `start` names, or UTF-8. */
export function createTextDecoder(start: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(start) ?? 'utf-8', { fatal: true });
}
