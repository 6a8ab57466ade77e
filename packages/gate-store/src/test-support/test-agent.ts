import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GateMonitor, type GateConfig, type Store } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
// By path, because that package's own tests depend on this one.
import { AuditLog } from '../../../gate-audit/src/index.ts';

/** Reads the events that the test's processes logged outside the store. */
export function readExecutionLog(directory: string): string[] {
  const path = join(directory, 'executions.log');
  return existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
}

/**
 * An audited agent: `send` has a barrier and `refund` needs approval. Handlers only append a log
 * line.
 */
export function createTestAgent(
  store: Store,
  directory: string,
  settings: Partial<GateConfig> = {},
) {
  const config: GateConfig = {
    agentProfile: { agentId: 'desk', allowedTools: ['send', 'refund'] },
    onEscalate: 'pause',
    checkTimeoutSeconds: 50,
    tools: {
      send: { effect: 'write', targets: [] },
      refund: { effect: 'write', targets: [], askWhen: 'always' },
    },
    barriers: { sends: { count: 'send', max: 100, per: 'tenant', window: '1d' } },
    ...settings,
  };
  const queue = new ApprovalQueue({ store, expirySeconds: 3600 });
  const audit = new AuditLog({ store, directory: join(directory, 'keys') });
  const enforcement = new ToolEnforcement(new GateMonitor(config), config, {
    approvalQueue: queue,
    audit,
  });
  const appendLog = (line: string) =>
    appendFileSync(join(directory, 'executions.log'), `${line}\n`);

  async function executeCall(
    run: ReturnType<typeof enforcement.startRun>,
    toolName: string,
    job: string,
    handler?: () => unknown,
  ) {
    const paused = await run.complete(async () => {
      const decision = await run.decide({
        toolName,
        toolArgs: { job },
        callId: 'call-1',
        canPause: true,
      });
      if (decision.type === 'refused') throw decision.error;
      if (decision.type === 'paused') return run.save(job);
      appendLog(`start ${job}`);
      await handler?.();
      await decision.call.finish('ok');
      return undefined;
    });
    if (!paused) appendLog(`done ${job}`);
    return paused;
  }

  return {
    queue,
    audit,
    enforcement,
    /** Returns the pause, if the call paused. */
    call: (
      toolName: string,
      job: string,
      { tenantId, handler }: { tenantId?: string; handler?: () => unknown } = {},
    ) =>
      executeCall(
        enforcement.startRun({
          tenantId,
          userId: 'customer-17',
          conversationId: job,
          intent: 'Help me.',
        }),
        toolName,
        job,
        handler,
      ),
    async approve(id: string, approverId = 'finance-lead') {
      await queue.approve(id, approverId);
      appendLog(`approved ${id}`);
    },
    async resume(runId: string, handler?: () => unknown) {
      const { run, framework } = await enforcement.resumeRun(runId);
      return executeCall(run, 'refund', framework as string, handler);
    },
  };
}
