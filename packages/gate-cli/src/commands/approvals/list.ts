import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { formatCount, truncateText, formatTime } from '../../program/format.ts';
import { storeOption, tenantOption, useStore } from '../../inputs/store-input.ts';
import { toRequestJson } from './request-json.ts';

export const command = defineCommand({
  options: { ...tenantOption, ...storeOption, ...jsonOption },
  async run(invocation) {
    const { options, output } = invocation;
    const store = await useStore(invocation);
    const requests = await new ApprovalQueue({ store }).forTenant(options.tenant).pending();
    if (options.json) await output.printJson(requests.map(toRequestJson));
    else if (requests.length > 0) {
      await output.printTable([
        ['ID', 'EXPIRES', 'AGENT', 'USER', 'TOOL', 'WHY'],
        ...requests.map(({ id, expiresAt, agentId, userId, toolName, reason }) => [
          id,
          formatTime(expiresAt),
          ...[agentId, userId ?? '-', toolName].map((name) => truncateText(name, 40)),
          truncateText(reason, 100),
        ]),
      ]);
    } else {
      const others = (await store.pendingTenants()).length;
      await output.printLines(['No request is waiting.']);
      if (others > 0)
        output.printDiagnostic(
          `Some wait for ${formatCount(others, 'other tenant')}: see --tenant.`,
        );
    }
    return 0;
  },
});
