import type { GatePlugin } from '@guarded-agents/gate-core';
import { createEmailContract, emailSettings } from './email/index.ts';
import { createHttpContract, httpSettings } from './http/index.ts';
import { createPathContract, pathSettings } from './path/index.ts';
import { createSecretsContract, secretsSettings } from './secrets/index.ts';
import { createShellContract, shellSettings } from './shell/index.ts';
import { createSqlContract, sqlSettings } from './sql/index.ts';

const PLUGIN: GatePlugin = {
  name: 'gate-contracts',
  apiVersion: 1,
  configSchema: {
    contracts: {
      sql: sqlSettings,
      email: emailSettings,
      path: pathSettings,
      http: httpSettings,
      shell: shellSettings,
      secrets: secretsSettings,
    },
  },
  create: () => ({
    contracts: {
      sql: createSqlContract,
      email: createEmailContract,
      path: createPathContract,
      http: createHttpContract,
      shell: createShellContract,
      secrets: createSecretsContract,
    },
  }),
};

/** The plug-in that provides the ready contracts. Pass it in `options.plugins` or to `loadPolicy`. */
export const contractsPlugin = (): GatePlugin => PLUGIN;
