import { inspect } from 'node:util';
import { ConfigError, type ConfigIssue } from '@guarded-agents/gate-core';
import { suggestName } from '@guarded-agents/gate-core/internal';
import { parseDataKey } from './encryption/body-cipher.ts';

export interface StoreOptions {
  /** With `false`, opening a location that has no store is an error. */
  readonly create?: boolean;
  /**
   * How long resolved requests, resumed runs and idle conversations are retained. The value is
   * stored, so it also applies to processes that omit it. A new store uses 30 days.
   */
  readonly retentionDays?: number;
  /**
   * 32 random bytes in hex or Base64, which encrypt the store's contents at rest. The default is
   * `GATE_DATA_KEY`. With `create: false`, a store that is not encrypted stays so.
   */
  readonly dataKey?: string;
}

const NAMES = ['create', 'retentionDays', 'dataKey'];

export function resolveDataKey({ dataKey }: StoreOptions): Buffer | undefined {
  const text = dataKey ?? process.env.GATE_DATA_KEY;
  if (text === undefined) return undefined;
  const key = typeof text === 'string' ? parseDataKey(text.trim()) : undefined;
  if (key) return key;
  // The value is a secret, so the message gives only its length.
  const received = typeof text === 'string' ? `${text.length} characters` : `a ${typeof text}`;
  const message = `Expected 32 bytes in hex or Base64, as from "openssl rand -hex 32"; received ${received}.`;
  throw new ConfigError([{ path: [dataKey === undefined ? 'GATE_DATA_KEY' : 'dataKey'], message }]);
}

export function validateOptions(url: string, options: StoreOptions): void {
  const { create = true, retentionDays = 1 } = options;
  const issues: ConfigIssue[] = Object.keys(options)
    .filter((name) => !NAMES.includes(name))
    .map((name) => ({ path: [name], message: `Unknown option.${suggestName(name, NAMES)}` }));
  const addIssue = (name: string, message: string): void =>
    void issues.push({ path: [name], message });
  if (typeof url !== 'string' || url.trim() === '')
    addIssue('url', 'Give a file path or a postgres:// URL.');
  if (typeof create !== 'boolean')
    addIssue('create', `Expected true or false; received ${inspect(create)}.`);
  if (typeof retentionDays !== 'number' || !(retentionDays > 0))
    addIssue(
      'retentionDays',
      `Expected a number above 0, or Infinity; received ${inspect(retentionDays)}.`,
    );
  if (issues.length > 0) throw new ConfigError(issues);
}
