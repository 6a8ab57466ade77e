import { defineCommand, jsonOption } from '../../../program/command.ts';
import { UsageError } from '../../../program/usage-error.ts';
import { formatCount } from '../../../program/format.ts';
import { storeOption, useStore } from '../../../inputs/store-input.ts';
import { hashSecret } from '../access/hashed-token-store.ts';
import { getTokenId, createTokenStore } from './token.ts';

const DAY_MS = 86_400_000;

export const command = defineCommand({
  operands: 'APPROVER',
  details: ['The token is shown only now. The store keeps its digest.'],
  options: {
    tenant: {
      value: 'T',
      multiple: true,
      help: 'A tenant that it is valid for (default: default)',
    },
    operator: { help: 'Let it disable and enable agents and tools' },
    days: { value: 'N', default: '90', help: 'Days until it expires' },
    ...storeOption,
    ...jsonOption,
  },
  async run(invocation) {
    const { options, operands, output } = invocation;
    const [approverId = ''] = operands;
    if (!approverId.trim()) throw new UsageError('APPROVER is empty.');
    if (!/^[1-9]\d{0,3}$/.test(options.days))
      throw new UsageError(`--days takes a number from 1 to 9999; received "${options.days}".`);
    const days = Number(options.days);
    const approver = {
      approverId,
      tenants: options.tenant.length > 0 ? options.tenant : ['default'],
      ...(options.operator && { operator: true }),
    };
    const store = await useStore(invocation);
    const tokenStore = createTokenStore(store);
    const token = await tokenStore.createToken({ approver, createdAt: store.now() }, days * DAY_MS);
    const id = getTokenId(hashSecret(token));
    await (options.json
      ? output.printJson({ id, token, ...approver })
      : output.printLines([token]));
    if (!options.json)
      output.printDiagnostic(
        `It is valid for ${formatCount(days, 'day')}, or until "gate tokens revoke ${id}".`,
      );
    return 0;
  },
});
