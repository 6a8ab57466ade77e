import { defineCommand, jsonOption } from '../../../program/command.ts';
import { formatTime } from '../../../program/format.ts';
import { storeOption, useStore } from '../../../inputs/store-input.ts';
import { getTokenId, createTokenStore } from './token.ts';

export const command = defineCommand({
  options: { ...storeOption, ...jsonOption },
  async run(invocation) {
    const { options, output } = invocation;
    const entries = await createTokenStore(await useStore(invocation)).listTokens();
    const tokens = entries
      .map(({ key, value: { approver, createdAt }, expiresAt = NaN }) => ({
        id: getTokenId(key),
        ...approver,
        createdAt,
        expiresAt,
      }))
      .sort((first, second) => first.createdAt - second.createdAt);
    const rows = tokens.map(({ id, approverId, operator, tenants, expiresAt }) => [
      id,
      operator ? `${approverId} (operator)` : approverId,
      [tenants].flat().join(', '),
      formatTime(expiresAt),
    ]);
    if (options.json) await output.printJson(tokens);
    else if (rows.length === 0) await output.printLines(['There are no tokens.']);
    else await output.printTable([['ID', 'APPROVER', 'TENANTS', 'EXPIRES'], ...rows]);
    return 0;
  },
});
