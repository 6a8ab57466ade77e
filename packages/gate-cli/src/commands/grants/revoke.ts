import { AuditLog } from '@guarded-agents/gate-audit';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { storeOption, tenantOption, useStore } from '../../inputs/store-input.ts';
import { getSystemUser } from '../../inputs/system-user.ts';

export const command = defineCommand({
  operands: 'ID',
  options: {
    as: { value: 'ID', help: "Who revokes it (default: the operating system's user)" },
    ...tenantOption,
    ...storeOption,
    ...jsonOption,
  },
  async run(invocation) {
    const { options, operands, output } = invocation;
    const store = await useStore(invocation);
    // It signs the revocation's record when the store closes.
    new AuditLog().useStore(store);
    const queue = new ApprovalQueue({ store }).forTenant(options.tenant);
    const grant = await queue.revokeGrant(operands[0] ?? '', options.as ?? getSystemUser());
    await (options.json
      ? output.printJson(grant)
      : output.printLines([`Revoked the grant ${grant.id} (${grant.toolName}).`]));
    return 0;
  },
});
