import { signIn } from '@guarded-agents/gate-adapter-mcp';
import { parsePort } from '../../inputs/port-input.ts';
import { getUserStorePath } from '../../inputs/user-store-path.ts';
import { defineCommand } from '../../program/command.ts';

export const command = defineCommand({
  operands: 'URL',
  details: [
    'It prints an address to open in a browser on this machine, and waits for the sign-in.',
  ],
  options: {
    'client-id': {
      value: 'ID',
      help: 'A registered client, with any secret in $GATE_MCP_CLIENT_SECRET (default: register one)',
    },
    scope: { value: 'SCOPES', help: 'Space-separated (default: those that the server asks for)' },
    port: { value: 'N', help: 'The port of http://127.0.0.1:N/callback (default: any free one)' },
  },
  async run({ operands: [url = ''], options, output, signal }) {
    await signIn(
      { url, oauthDirectory: getUserStorePath('oauth') },
      {
        clientId: options['client-id'],
        clientSecret: process.env.GATE_MCP_CLIENT_SECRET || undefined,
        scope: options.scope,
        port: options.port === undefined ? undefined : parsePort(options.port),
        signal,
        onAuthorizationUrl: (address) => output.printDiagnostic(`To sign in, open ${address}`),
      },
    );
    output.printDiagnostic(`Signed in to ${new URL(url).origin}.`);
    return 0;
  },
});
