import { getPublicKey } from '@guarded-agents/gate-audit';
import { defineCommand, jsonOption } from '../../program/command.ts';

export const command = defineCommand({
  details: ['Other machines need it to verify what this one signs. It is no secret.'],
  options: jsonOption,
  async run({ options, output }) {
    const key = getPublicKey();
    await (options.json ? output.printJson({ key }) : output.printLines([key]));
    return 0;
  },
});
