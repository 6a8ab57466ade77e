import {
  ConfigError,
  memoryStore,
  type ApprovalService,
  type AuditService,
  type ConfigIssue,
  type DecisionEvent,
  type GateMonitor,
  type MonitorOptions,
  type Store,
} from '@guarded-agents/gate-core';
import { validateKeys } from './field-rules.ts';

/** The runtime dependencies of an enforcement. */
export interface EnforcementOptions extends MonitorOptions {
  readonly approvalQueue?: ApprovalService;
  readonly store?: Store;
  readonly audit?: AuditService;
  /** Called with each decision. It is not awaited, and cannot change one. */
  readonly onDecision?: (event: DecisionEvent) => unknown;
}

export interface WrapOptions<Tool = unknown> extends EnforcementOptions {
  /** Tools to guard besides those that the adapter finds. */
  readonly tools?: readonly Tool[];
}

const OPTION_NAMES = [
  'tools',
  'approvalQueue',
  'store',
  'audit',
  'onDecision',
  'plugins',
  'contracts',
];

// A queue or log that was given no store uses an agent's in-memory store, which no other process shares.
const implicitStores = new WeakSet<Store>();

const listStores = ({ store, approvalQueue, audit }: EnforcementOptions): Set<Store> =>
  new Set([store, approvalQueue?.store, audit?.store].filter((named) => named !== undefined));

/** Checks the options against the policy. */
export function validateOptions(
  { policy, stages }: GateMonitor,
  options: EnforcementOptions,
): ConfigIssue[] {
  const { audit, onDecision } = options;
  const stores = listStores(options);
  const [named] = stores;
  const isShared = named !== undefined && !implicitStores.has(named);
  const issues = validateKeys(options, OPTION_NAMES, 'options');
  const assertOption = (isValid: unknown, path: readonly string[], message: string): void => {
    if (!isValid) issues.push({ path, message });
  };

  assertOption(
    stores.size <= 1,
    ['options', 'store'],
    'The options, the approval queue and the audit log must use the same store.',
  );
  assertOption(
    !named || typeof named.admit === 'function',
    ['options', 'store'],
    'Expected a store; received an object with no "admit" method. Is an "await" missing?',
  );
  const modes = typeof policy.mode === 'string' ? [policy.mode] : Object.values(policy.mode);
  assertOption(
    !modes.includes('shadow') || onDecision || audit,
    ['mode'],
    'Shadow mode needs options.onDecision or options.audit, or nobody would see its decisions.',
  );
  assertOption(
    policy.onEscalate !== 'pause' || isShared,
    ['onEscalate'],
    'Pausing needs a store to save the run in. Pass options.store.',
  );
  for (const { needsStoreFor } of stages) {
    if (needsStoreFor)
      assertOption(
        isShared,
        needsStoreFor,
        'This needs options.store, since each process would otherwise count alone.',
      );
  }
  return issues;
}

/** Returns the one store that all options use. It throws a `ConfigError` if one is not valid. */
export function resolveStore(monitor: GateMonitor, options: EnforcementOptions): Store {
  const issues = validateOptions(monitor, options);
  if (issues.length > 0) throw new ConfigError(issues);
  const { approvalQueue, audit } = options;
  const [named] = listStores(options);
  const store = named ?? memoryStore();
  if (!named) implicitStores.add(store);
  for (const consumer of [approvalQueue, audit])
    if (consumer && !consumer.store) consumer.useStore(store);
  return store;
}
