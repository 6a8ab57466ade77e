import { signOut } from '@guarded-agents/gate-adapter-mcp';
import { getUserStorePath } from '../../inputs/user-store-path.ts';
import { defineCommand } from '../../program/command.ts';

export const command = defineCommand({
  operands: 'URL',
  options: {},
  async run({ operands: [url = ''] }) {
    await signOut({ url, oauthDirectory: getUserStorePath('oauth') });
    return 0;
  },
});
