import { ConfigError, type Store } from '@guarded-agents/gate-core';
import { suggestName } from '@guarded-agents/gate-core/internal';
import type { SignedCheckpoint } from './checkpoints/checkpoint.ts';
import type { KeyOptions } from './checkpoints/keyring.ts';

export interface AuditLogOptions extends KeyOptions {
  /** Without one, the log uses the store of the first agent that it is given to. */
  readonly store?: Store;
  /** Receives each checkpoint, to store it on another system. */
  readonly onCheckpoint?: (checkpoint: SignedCheckpoint) => unknown;
  /** `false` records secrets and private values as they are. */
  readonly redact?: boolean;
  /** `false` emits no OpenTelemetry spans or metrics. */
  readonly telemetry?: boolean;
}

const TYPES: Record<keyof AuditLogOptions, string> = {
  store: 'object',
  directory: 'string',
  signingKey: 'string',
  onCheckpoint: 'function',
  redact: 'boolean',
  telemetry: 'boolean',
};

export function assertValidOptions(options: AuditLogOptions): void {
  const validateOption = (key: string, value: unknown): string | undefined => {
    if (!Object.hasOwn(TYPES, key))
      return `Unknown key "${key}".${suggestName(key, Object.keys(TYPES))}`;
    if (value === undefined) return undefined;
    if (key === 'store' && !options.store?.log)
      return 'This is not a store. Is an "await" missing?';
    const type = TYPES[key as keyof AuditLogOptions];
    return typeof value === type ? undefined : `Expected a ${type}; received a ${typeof value}.`;
  };
  const issues = Object.entries(options).flatMap(([key, value]) => {
    const message = validateOption(key, value);
    return message ? { path: ['AuditLog', key], message } : [];
  });
  if (issues.length > 0) throw new ConfigError(issues);
}
