import { Console } from 'node:console';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { McpProxy, serveHttp } from '@guarded-agents/gate-adapter-mcp';
import { AuditLog } from '@guarded-agents/gate-audit';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { defineCommand } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { readPolicy } from '../../inputs/policy-input.ts';
import { policyOptions } from '../../inputs/policy-options.ts';
import { parsePort } from '../../inputs/port-input.ts';
import { reloadPolicyOnChange } from '../../inputs/policy-reload.ts';
import { useStore } from '../../inputs/store-input.ts';
import { getUserStorePath } from '../../inputs/user-store-path.ts';
import { findSystemUser } from '../../inputs/system-user.ts';
import { formatApproveCommand } from './approve-command.ts';
import { readServers } from './server-input.ts';
import { parseSeconds, serverOptions } from './server-options.ts';

export const command = defineCommand({
  runsProgram: true,
  details: [
    'It serves standard input and output until the client closes them, or HTTP with --port.',
  ],
  options: {
    ...policyOptions,
    ...serverOptions,
    'call-timeout': {
      value: 'SECONDS',
      help: 'How long a call may go without an answer or progress (default: 600)',
    },
    idle: {
      value: 'SECONDS',
      help: 'A run, with its budgets, ends after this long without a call (default: 300)',
    },
    port: {
      value: 'N',
      help: 'Serve HTTP on 127.0.0.1, with the token in $GATE_MCP_TOKEN or a new one',
    },
    user: { value: 'ID', help: "Whose calls these are (default: the operating system's user)" },
    context: { value: 'JSON', help: "An object that the policy's rules read as run.context" },
    store: {
      value: 'URL',
      help: 'A SQLite file or postgres://… (default: $GATE_STORE, or ~/.local/state/gate/mcp.db)',
    },
  },
  async run(invocation) {
    const { options, output, signal, defer } = invocation;
    // Standard output is the client's, whatever a plug-in prints.
    globalThis.console = new Console(process.stderr);
    const port = options.port === undefined ? undefined : parsePort(options.port);
    const limits = {
      idleSeconds: parseSeconds('idle', options.idle),
      startSeconds: parseSeconds('start-timeout', options['start-timeout']),
      callSeconds: parseSeconds('call-timeout', options['call-timeout']),
    };
    const context = parseContext(options.context);
    const servers = await readServers(invocation);
    const { config, plugins } = await readPolicy(options.policy, options.plugin);
    const url = options.store ?? (process.env.GATE_STORE || getUserStorePath('mcp.db'));
    const store = await useStore({ defer, options: { store: url } }, { create: true });

    const proxy = new McpProxy(servers, config, {
      ...limits,
      plugins,
      context,
      store,
      approvalQueue: new ApprovalQueue({ store }),
      audit: new AuditLog({ store }),
      userId: options.user ?? findSystemUser(),
      approveCommand: (request) => formatApproveCommand(request, store.location ?? url),
    });
    defer(() => proxy.terminate());
    reloadPolicyOnChange(invocation, proxy, plugins);
    if (signal.aborted) return 0;
    const stopped = once(signal, 'abort');
    if (port === undefined) {
      await Promise.race([proxy.serve(), stopped]);
      return 0;
    }

    const token = process.env.GATE_MCP_TOKEN || randomBytes(24).toString('base64url');
    const endpoint = await serveHttp(proxy, { port, token });
    defer(() => endpoint.close());
    const shown = process.env.GATE_MCP_TOKEN ? '$GATE_MCP_TOKEN' : token;
    output.printDiagnostic(
      `Serving ${endpoint.url} with the header "Authorization: Bearer ${shown}".`,
    );
    await stopped;
    return 0;
  },
});

function parseContext(text = '{}'): Record<string, unknown> {
  try {
    const context: unknown = JSON.parse(text);
    if (isPlainObject(context)) return context;
  } catch {
    // Reported below.
  }
  throw new UsageError(`--context expects a JSON object; received ${text}.`);
}
