import type { Json, JsonObject } from '../values/json.ts';

/** Estimates the length of the value's JSON text without serializing it. */
export function estimateJsonSize(value: Json | undefined): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return 4;
  let size = 2;
  if (Array.isArray(value)) for (const item of value as Json[]) size += 1 + estimateJsonSize(item);
  else
    for (const key of Object.keys(value))
      size += key.length + 4 + estimateJsonSize((value as JsonObject)[key]);
  return size;
}
