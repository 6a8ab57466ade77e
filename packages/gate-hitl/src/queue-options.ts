import { inspect } from 'node:util';
import { ConfigError, type Store } from '@guarded-agents/gate-core';
import { suggestName } from '@guarded-agents/gate-core/internal';
import type { Channel } from './channels/channel.ts';

export interface ApprovalQueueOptions {
  /** Without one, the queue uses the store of the first agent that it is given to. */
  readonly store?: Store;
  readonly channels?: readonly Channel[];
  /** How long a request waits for its answer. Three days by default, which spans a weekend. */
  readonly expirySeconds?: number;
  /** How long a grant lasts. 30 days by default. */
  readonly grantExpirySeconds?: number;
  /** The most open requests of one tenant. A call beyond that is refused. 10,000 by default. */
  readonly maxPending?: number;
}

export const DEFAULT_EXPIRY_SECONDS = 3 * 24 * 3600;
export const DEFAULT_GRANT_EXPIRY_SECONDS = 30 * 24 * 3600;
export const DEFAULT_MAX_PENDING = 10_000;
const MAX_EXPIRY_SECONDS = 365 * 24 * 3600;

const VALIDATORS: Record<
  keyof ApprovalQueueOptions,
  (options: ApprovalQueueOptions) => string | false
> = {
  store: ({ store }) =>
    typeof store?.commit !== 'function' && 'This is not a store. Is an "await" missing?',
  channels: ({ channels }) =>
    !(
      Array.isArray(channels) &&
      channels.every((channel) => typeof channel?.onRequest === 'function')
    ) && 'Expected a list of channels, each with an onRequest method.',
  expirySeconds: ({ expirySeconds }) => validateExpiry(expirySeconds),
  grantExpirySeconds: ({ grantExpirySeconds }) => validateExpiry(grantExpirySeconds),
  maxPending: ({ maxPending = 0 }) =>
    !((Number.isInteger(maxPending) || maxPending === Infinity) && maxPending > 0) &&
    `Expected a positive integer; received ${inspect(maxPending)}.`,
};

function validateExpiry(seconds: unknown): string | false {
  return (
    !(typeof seconds === 'number' && seconds > 0 && seconds <= MAX_EXPIRY_SECONDS) &&
    `Expected a number of seconds above 0 and at most ${MAX_EXPIRY_SECONDS} (a year); received ${inspect(seconds)}.`
  );
}

export function validateOptions(options: ApprovalQueueOptions): void {
  const issues = Object.entries(options).flatMap(([key, value]) => {
    const message = Object.hasOwn(VALIDATORS, key)
      ? value !== undefined && VALIDATORS[key as keyof ApprovalQueueOptions](options)
      : `Unknown key "${key}".${suggestName(key, Object.keys(VALIDATORS))}`;
    return message ? [{ path: ['ApprovalQueue', key], message }] : [];
  });
  if (issues.length > 0) throw new ConfigError(issues);
}
