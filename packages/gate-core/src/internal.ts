// Utilities that GATE's own packages share. Applications and adapters use the main entry.
export {
  canRequesterAnswer,
  isEligibleApprover,
  listApproverIds,
} from './approvals/approver-eligibility.ts';
export { createCancelledRevision, getRequestStatus } from './approvals/approval-request.ts';
export {
  computeGrantId,
  getGrantNamespace,
  GRANT_SCOPES,
  isGrantable,
  listGrantScopes,
} from './approvals/grant.ts';
export {
  combineFindings,
  createFailureFinding,
  createRefusedResult,
  isSameFinding,
  createTimeoutFinding,
} from './evaluation/validation-result.ts';
export { suggestName } from './policy/nearest-name.ts';
export { parsePolicy } from './policy/parse-policy.ts';
export { policyJsonSchema } from './policy/policy-schema.ts';
export { isShadowed } from './policy/policy.ts';
export { ToolEntries } from './policy/tool-entries.ts';
export { matchesForbidden } from './policy/tool-pattern.ts';
export { digestCredentials } from './redaction/credentials.ts';
export { findSecrets } from './redaction/find-secrets.ts';
export { toPrintable, toPrintableJson } from './redaction/printable.ts';
export { redactText } from './redaction/redact.ts';
export { listToolPathSplits } from './stages/barriers/barrier.ts';
export { getConversationOutline } from './stages/flow/outline.ts';
export { isRecipientName } from './stages/flow/recipients.ts';
export { RUN_FINISHED } from './stages/dfa.ts';
export { computeChainHash, GENESIS_HASH, createNextLink } from './store/chain.ts';
export {
  buildActivity,
  listActivityIncrements,
  getIndexFields,
  truncateToHour,
} from './store/record-index.ts';
export {
  concealRecord,
  createDamageRecord,
  createErasureRecord,
  getErasedKeyId,
  hasErasableFields,
  isDamageRecord,
  listErasedKeyIds,
} from './store/erasable-record.ts';
export { estimateJsonSize } from './store/json-size.ts';
export { assertErasableOwner, eraseCallIdentity } from './store/ownership.ts';
export { DEFAULT_PAGE_SIZE, MAX_JOURNAL_CHARACTERS } from './store/limits.ts';
export { readDocument, updateDocument, type DocumentRef } from './store/update-document.ts';
export { createArgumentReader, UNREADABLE } from './values/argument-path.ts';
export { getValuesAtPath, stringifyResult } from './values/result-shape.ts';
export { hasPrivateFields } from './redaction/private-values.ts';
export { fromUnits, toUnits } from './values/decimal.ts';
export { isDeepEqual } from './values/deep-equal.ts';
export { assertMatchesSchema } from './values/json-schema.ts';
export { computeFingerprint } from './values/fingerprint.ts';
export { isPlainObject, parseJsonOrUndefined, stringifyJson, toJson } from './values/json.ts';
export { mapMaybeAsync, isPromise, catchMaybeAsync, withTimeout } from './values/maybe-promise.ts';
