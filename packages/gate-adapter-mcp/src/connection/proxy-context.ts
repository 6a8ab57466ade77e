import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { Escalations } from '../approvals/escalations.ts';
import type { Settings } from '../proxy-options.ts';
import type { Server } from '../servers/server-spec.ts';

/** What all connections of one proxy have in common. */
export interface ProxyContext {
  readonly servers: readonly Server[];
  readonly enforcement: ToolEnforcement;
  readonly escalations: Escalations | undefined;
  readonly settings: Settings;
}
