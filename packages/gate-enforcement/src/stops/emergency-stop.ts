import type { Store, StoredDocument } from '@guarded-agents/gate-core';
import {
  DEFAULT_PAGE_SIZE,
  matchesForbidden,
  redactText,
  toJson,
  updateDocument,
} from '@guarded-agents/gate-core/internal';
import { awaitWithDeadline, runCoroutine, type Coroutine } from '../engine/coroutine.ts';
import { assertFields, type FieldRule } from '../field-rules.ts';

const NAMESPACE = 'emergency-stop';
const MAX_TEXT_LENGTH = 1000;

const TEXT: FieldRule = {
  isValid: (value) => typeof value === 'string' && value !== '' && value.length <= MAX_TEXT_LENGTH,
  expected: `a string of 1 to ${MAX_TEXT_LENGTH} characters`,
};
const NAME: FieldRule = {
  isValid: (value) => TEXT.isValid(value) && !(value as string).includes('*'),
  expected: `an exact name of 1 to ${MAX_TEXT_LENGTH} characters`,
};
const CHANGE_RULES: Record<keyof StopChange, FieldRule> = {
  agentId: { ...NAME, isRequired: true },
  toolName: NAME,
  tenantId: NAME,
  operatorId: { ...TEXT, isRequired: true },
  reason: TEXT,
};

/** The calls that an emergency stop covers. An absent field covers all tools, or all tenants. */
export interface StopScope {
  readonly agentId: string;
  /** An exact name. One with no `/` applies under every MCP server. */
  readonly toolName?: string;
  readonly tenantId?: string;
}

/** A scope, with who changes it and why. */
export interface StopChange extends StopScope {
  readonly operatorId: string;
  readonly reason?: string;
}

export interface EmergencyStop extends StopChange {
  /** In milliseconds since the epoch. */
  readonly disabledAt: number;
}

/**
 * Stops the calls in a scope. No admission that begins after this resolves succeeds, in any process.
 *
 * @param store - The store that the agent uses.
 * @param change - The scope, the operator and the reason, which are written to the audit log.
 * @throws ConfigError if a field of `change` is not valid.
 */
export async function disableAgent(store: Store, change: StopChange): Promise<EmergencyStop> {
  const stop = { ...parseChange(change), disabledAt: store.now() };
  await writeStop(store, stop, stop);
  return stop;
}

/**
 * Removes the stop that has exactly this scope. Wider and narrower stops stay in force.
 *
 * @param store - The store that the agent uses.
 * @param change - The scope, the operator and the reason, which are written to the audit log.
 * @returns False if there was no such stop.
 * @throws ConfigError if a field of `change` is not valid.
 */
export async function enableAgent(store: Store, change: StopChange): Promise<boolean> {
  return writeStop(store, parseChange(change), undefined);
}

/**
 * Lists the stops in force, oldest first.
 *
 * @param store - The store that the agents use.
 */
export async function listEmergencyStops(store: Store): Promise<EmergencyStop[]> {
  return runCoroutine(readStops(store));
}

export function* readStops(store: Store, deadline?: number): Coroutine<EmergencyStop[]> {
  const documents: StoredDocument[] = [];
  for (let page; !page || page.length === DEFAULT_PAGE_SIZE; documents.push(...page)) {
    const query = { namespace: NAMESPACE, after: documents.at(-1)?.key };
    page = yield* awaitWithDeadline(store.findDocuments(query), deadline);
  }
  return documents
    .map(({ value }) => value as unknown as EmergencyStop)
    .sort((first, second) => first.disabledAt - second.disabledAt);
}

/** Whether `stop` covers every call of `scope`. */
export function coversScope(stop: StopScope, { agentId, toolName, tenantId }: StopScope): boolean {
  return (
    stop.agentId === agentId &&
    (stop.tenantId === undefined || stop.tenantId === tenantId) &&
    (stop.toolName === undefined ||
      (toolName !== undefined && matchesForbidden(stop.toolName, toolName)))
  );
}

/** The documents of all stops that would cover a call, for `Admission.absentDocuments`. */
export function listStopDocuments({ agentId, toolName, tenantId }: Required<StopScope>) {
  const toolNames = new Set([undefined, toolName, toolName.slice(toolName.lastIndexOf('/') + 1)]);
  const documents = [];
  for (const name of toolNames)
    for (const tenant of [undefined, tenantId])
      documents.push(getDocumentName({ agentId, toolName: name, tenantId: tenant }));
  return documents;
}

function getDocumentName({ agentId, toolName, tenantId }: StopScope) {
  return { namespace: NAMESPACE, key: JSON.stringify([agentId, toolName, tenantId]) };
}

/**
 * Writes or deletes a stop, and returns whether the scope had one. The document has no owner, so
 * that erasing a tenant does not lift its stop.
 */
async function writeStop(
  store: Store,
  change: StopChange,
  stop: EmergencyStop | undefined,
): Promise<boolean> {
  const { agentId, toolName, tenantId, operatorId, reason } = change;
  const record = toJson({
    type: stop ? 'disable' : 'enable',
    at: store.now(),
    tenantId: tenantId ?? 'default',
    allTenants: tenantId === undefined,
    agentId,
    toolName,
    operatorId,
    reason,
  });
  const value = stop && toJson(stop);
  const previous = await updateDocument(store, getDocumentName(change), () => value, [record]);
  return previous !== undefined;
}

/** A misspelt key would widen the scope. A listed stop is accepted, and its time is ignored. */
function parseChange({
  disabledAt: _at,
  ...change
}: StopChange & Partial<EmergencyStop>): StopChange {
  assertFields(change, CHANGE_RULES, 'change');
  return { ...change, reason: change.reason && redactText(change.reason, []) };
}
