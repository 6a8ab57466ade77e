export { AuditLog, type PruneOptions, type Pruned } from './audit-log.ts';
export type { AuditLogOptions } from './audit-options.ts';
export type {
  AnswerRecord,
  AuditRecord,
  DamageRecord,
  DecisionRecord,
  ErasureRecord,
  GrantRecord,
  OutcomeRecord,
  PolicyRecord,
  StopRecord,
} from './audit-record.ts';
export type { SignedCheckpoint } from './checkpoints/checkpoint.ts';
export { getPublicKey } from './checkpoints/keyring.ts';
export { verifyExport } from './export/verify-export.ts';
export type { Fault, FaultKind, Verification, VerifyOptions } from './verification/verification.ts';
