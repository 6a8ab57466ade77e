import { hash } from 'node:crypto';
import type { Finding } from '../evaluation/validation-result.ts';
import type { CallIdentity } from '../records/gate-event.ts';
import { computeFingerprint } from '../values/fingerprint.ts';

/** From the narrowest to the widest. */
export const GRANT_SCOPES = ['conversation', 'user', 'tenant'] as const;
export type GrantScope = (typeof GRANT_SCOPES)[number];

/** The rules whose escalations a grant can cover, by stage. */
const GRANTABLE_RULES = new Map([
  ['flow', ['target', 'link']],
  ['contracts', ['shell.program', 'shell.variable', 'shell.construct', 'shell.syntax']],
]);

/** The fields of a call that determine which grants apply to it. */
export type GrantContext = Omit<CallIdentity, 'id' | 'callId'>;

/** A remembered approval of one finding. Its context is that of the request that it came from. */
export interface Grant extends GrantContext {
  readonly id: string;
  readonly scope: GrantScope;
  readonly stage: string;
  readonly rule: string;
  readonly argument?: string;
  /** For display: redacted, and truncated if long. Calls are matched by a digest of the whole value. */
  readonly value?: string;
  readonly approverId: string;
  readonly requestId: string;
  /** Whether a revocation goes into the audit log. */
  readonly audited: boolean;
  readonly createdAt: number;
  readonly expiresAt: number;
}

/** Whether a grant can cover `finding`. */
export function isGrantable({ stage, rule, decision, subject }: Finding): boolean {
  const isListed = GRANTABLE_RULES.get(stage)?.includes(rule) ?? false;
  return isListed && decision === 'escalate' && subject !== undefined;
}

/** Lists the scopes that exist for `context`. A run with no `userId` has no scope `user`. */
export function listGrantScopes({ userId }: GrantContext): GrantScope[] {
  return GRANT_SCOPES.filter((scope) => scope !== 'user' || userId !== undefined);
}

/** Returns the namespace of the store documents that hold the grants of `tenantId`. */
export function getGrantNamespace(tenantId: string): string {
  return `grants/${tenantId}`;
}

/**
 * Computes the id of the only grant that covers `finding` in `scope`. A run with no
 * `conversationId` is its own conversation.
 */
export function computeGrantId(context: GrantContext, scope: GrantScope, finding: Finding): string {
  const { tenantId, agentId, userId, conversationId, runId, toolName } = context;
  const conversation = conversationId === undefined ? { runId } : { conversationId };
  const owner = { conversation: { userId, ...conversation }, user: { userId }, tenant: {} }[scope];
  const { stage, rule, argument, subject } = finding;
  const identity = [tenantId, agentId, scope, owner, toolName, stage, rule, argument, subject];
  // Hexadecimal, since a command line would read a leading hyphen as an option.
  return hash('sha256', computeFingerprint(identity)).slice(0, 32);
}
