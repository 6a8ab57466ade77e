import { once } from 'node:events';
import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { serveEngine } from '@guarded-agents/gate-server';
import { readPolicy } from '../../inputs/policy-input.ts';
import { policyOptions } from '../../inputs/policy-options.ts';
import { reloadPolicyOnChange } from '../../inputs/policy-reload.ts';
import { parsePort } from '../../inputs/port-input.ts';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { defineCommand } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';

export const command = defineCommand({
  details: ['Clients send "Authorization: Bearer $GATE_SERVE_TOKEN". Ctrl-C stops the service.'],
  options: {
    ...policyOptions,
    port: { value: 'N', default: '4285', help: 'The port, or 0 for any' },
    host: { value: 'ADDRESS', default: '127.0.0.1', help: 'The address to listen on' },
    ...storeOption,
  },
  async run(invocation) {
    const { options, output, signal, defer } = invocation;
    const port = parsePort(options.port);
    const token = process.env.GATE_SERVE_TOKEN;
    if (!token?.trim())
      throw new UsageError(
        'GATE_SERVE_TOKEN is not set. Set it to a secret, such as the output of "openssl rand -hex 32".',
      );
    const { config, plugins } = await readPolicy(options.policy, options.plugin);
    const store = await useStore(invocation, { create: true });
    const enforcement = new ToolEnforcement(new GateMonitor(config, { plugins }), config, {
      store,
      approvalQueue: new ApprovalQueue({ store }),
      audit: new AuditLog({ store }),
    });
    defer(() => enforcement.close());
    reloadPolicyOnChange(invocation, enforcement, plugins);

    const onError = (error: Error): void => output.printDiagnostic(error.message);
    const server = await serveEngine(enforcement, {
      token,
      port,
      host: options.host,
      onError,
    }).catch((error: Error) => {
      throw new UsageError(`${error.message.replace(/\.$/, '')}. Choose another --port or --host.`);
    });
    defer(() => server.close());
    await output.printLines([server.url]);
    if (!signal.aborted) await once(signal, 'abort');
    return 0;
  },
});
