import { handleHookEvent } from '@guarded-agents/gate-adapter-hooks';
import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { readPolicy } from '../../../inputs/policy-input.ts';
import { useStore } from '../../../inputs/store-input.ts';
import { findSystemUser } from '../../../inputs/system-user.ts';
import type { Invocation } from '../../../program/command.ts';
import { formatApproveCommand } from '../../mcp/approve-command.ts';
import type { HookValues } from '../hook-options.ts';
import type { EventHandler } from './event-server.ts';
import type { LoadedFiles } from './loaded-files.ts';

/** Loads the policy and opens the store in `GATE_STORE`, for all of a daemon's events. */
export async function createEventHandler(
  options: Pick<HookValues, 'policy' | 'plugin' | 'user'>,
  loadedFiles: LoadedFiles,
  defer: Invocation['defer'],
): Promise<EventHandler> {
  const { config, plugins } = await readPolicy(options.policy, options.plugin);
  let store;
  try {
    store = await useStore({ defer, options: { store: undefined } }, { create: true });
  } catch (error) {
    if (config.mode !== 'shadow') throw error;
    return async () => {
      // The next event starts a new daemon, which tries the store again.
      loadedFiles.markOutdated();
      return { systemMessage: `GATE did not record this event: ${(error as Error).message}` };
    };
  }
  const { location = '' } = store;
  loadedFiles.trackOpenFile(location);
  const enforcement = new ToolEnforcement(new GateMonitor(config, { plugins }), config, {
    store,
    approvalQueue: new ApprovalQueue({ store }),
    audit: new AuditLog({ store }),
  });
  defer(() => enforcement.close());
  const userId = options.user ?? findSystemUser();
  return ({ clientName, event, queueOnly }) =>
    handleHookEvent(enforcement, clientName, event, {
      userId,
      queueOnly,
      formatApproveCommand: (request) => formatApproveCommand(request, location),
    });
}
