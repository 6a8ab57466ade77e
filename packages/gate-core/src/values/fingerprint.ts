import { hash } from 'node:crypto';
import { isPlainObject, toJson } from './json.ts';

/** A SHA-256 digest that is equal for equal values, whatever the order of their keys. */
export function computeFingerprint(value: unknown): string {
  return hash('sha256', `gate/1:${encodeValue(value)}`, 'base64url');
}

// Each type has its own spelling, so that no two different values share an encoding.
function encodeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(encodeValue).join()}]`;
  if (isPlainObject(value)) {
    const keys = Object.keys(value).sort();
    return `{${keys.map((key) => `${JSON.stringify(key)}:${encodeValue(value[key])}`).join()}}`;
  }
  const content = value instanceof Map || value instanceof Set ? [...value] : toJson(value);
  return `${Object.prototype.toString.call(value)}(${encodeValue(content)})`;
}
