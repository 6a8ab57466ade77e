import type { ConfigIssue } from '@guarded-agents/gate-core';

/** A warning or an error about one setting of a policy. */
export type Diagnostic = Pick<ConfigIssue, 'path' | 'message'>;
