import { defineCommand, jsonOption } from '../../../program/command.ts';
import { UsageError } from '../../../program/usage-error.ts';
import { storeOption, useStore } from '../../../inputs/store-input.ts';
import { getTokenId, createTokenStore } from './token.ts';

export const command = defineCommand({
  operands: 'ID',
  details: ['Browsers that signed in with the token are signed out too.'],
  options: { ...storeOption, ...jsonOption },
  async run(invocation) {
    const { options, operands, output } = invocation;
    const [id] = operands;
    const tokenStore = createTokenStore(await useStore(invocation));
    const found = (await tokenStore.listTokens()).find(({ key }) => getTokenId(key) === id);
    if (!found) throw new UsageError('No token has this id. "gate tokens list" shows the ids.');
    await tokenStore.consumeToken(found.key);
    const { approverId } = found.value.approver;
    await (options.json
      ? output.printJson({ id, approverId })
      : output.printLines([`Revoked the token ${id} of ${approverId}.`]));
    return 0;
  },
});
