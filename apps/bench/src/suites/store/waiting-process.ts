// Makes sequential calls that each need approval, and reports each tool handler that starts.
import { GateMonitor, type GateConfig } from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';

const [url = '', calls] = process.argv.slice(2);
const config: GateConfig = {
  agentProfile: { agentId: 'support', allowedTools: ['issue_refund'] },
  tools: { issue_refund: { effect: 'write', targets: [], askWhen: 'always' } },
};
const store = await openStore(url);
const approvalQueue = new ApprovalQueue({ store, expirySeconds: 60 });
const enforcement = new ToolEnforcement(new GateMonitor(config), config, { approvalQueue });
const execute = async ({ amount }: { amount: number }) => process.send?.(amount);
const tool = installToolGuard({ name: 'issue_refund', execute }, enforcement);

for (let amount = 0; amount < Number(calls); amount++)
  await enforcement.withRun('Refund my order.', () => tool.execute({ amount }));
await store.close();
