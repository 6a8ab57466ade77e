import { once } from 'node:events';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { getSystemUser } from '../../inputs/system-user.ts';
import { readOpenIdSettings } from './access/open-id-settings.ts';
import { parseListenAddress } from './listen-address.ts';

export const command = defineCommand({
  details: ['The link signs one browser in, within an hour. Ctrl-C stops the console.'],
  options: {
    port: { value: 'N', default: '4283', help: 'The port, or 0 for any' },
    host: { value: 'ADDRESS', default: '127.0.0.1', help: 'The address to listen on' },
    url: { value: 'URL', help: 'The https:// address of a proxy in front of the console' },
    as: { value: 'ID', help: "The link's approver (default: the operating system's user)" },
    tenant: { value: 'T', multiple: true, help: "The link's tenants (default: all)" },
    operator: { help: "Let the link's approver disable and enable agents and tools" },
    oidc: { value: 'FILE', help: 'Sign in through OpenID Connect, and make no link' },
    ...storeOption,
    ...jsonOption,
  },
  async run(invocation) {
    const { options, output, signal, defer } = invocation;
    const address = parseListenAddress(options);
    if (options.oidc && (options.as || options.operator || options.tenant.length > 0))
      throw new UsageError(
        '--as, --tenant and --operator describe the link, and --oidc makes none.',
      );
    const openId = options.oidc ? await readOpenIdSettings(options.oidc) : undefined;
    const approverId = openId ? undefined : (options.as ?? getSystemUser());
    // A mistyped path would show an empty inbox for ever, so only the default store is created.
    const store = await useStore(invocation, { create: !options.store && !process.env.GATE_STORE });

    const { serveConsole } = await import('./serve.ts');
    const server = await serveConsole({
      store,
      address,
      openId,
      warn: (line) => output.printDiagnostic(line),
    });
    defer(server.close);

    const { url } = server;
    const tenants = options.tenant.length > 0 ? options.tenant : 'all';
    const role = options.operator ? { operator: true } : {};
    const link = approverId ? await server.createSignInLink({ approverId, tenants, ...role }) : url;
    await (options.json
      ? output.printJsonLines([{ url, link, approverId }])
      : output.printLines([link]));
    if (approverId && !options.json)
      output.printDiagnostic(
        `Open this link to sign in as ${approverId}. It works once. Ctrl-C stops.`,
      );
    if (!signal.aborted) await once(signal, 'abort');
    return 0;
  },
});
