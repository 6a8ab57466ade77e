import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createAgentSdkHooks } from '../../packages/gate-adapter-hooks/src/index.ts';
import { contractsPlugin } from '../../packages/gate-contracts/src/index.ts';
import { GateMonitor } from '../../packages/gate-core/src/index.ts';
import { loadPolicy, ToolEnforcement } from '../../packages/gate-enforcement/src/index.ts';
import { ApprovalQueue } from '../../packages/gate-hitl/src/index.ts';

const [modulesDirectory = '', prompt, policy = ''] = process.argv.slice(2);
const { query } = createRequire(join(modulesDirectory, 'index.js'))(
  '@anthropic-ai/claude-agent-sdk',
) as { query: (request: object) => AsyncIterable<unknown> };

const plugins = [contractsPlugin()];
const config = await loadPolicy(policy, { plugins });
const enforcement = new ToolEnforcement(new GateMonitor(config, { plugins }), config, {
  approvalQueue: new ApprovalQueue(),
});
const options = {
  hooks: createAgentSdkHooks(enforcement),
  permissionMode: 'default',
  allowedTools: ['Bash', 'Read', 'Write'],
  // The user accepts one of the two addresses that GATE asks about.
  canUseTool: async (_toolName: string, input: { command?: string }) =>
    input.command?.includes('bob@')
      ? { behavior: 'allow', updatedInput: input }
      : { behavior: 'deny', message: 'Declined.' },
};
await Array.fromAsync(query({ prompt, options }));
await enforcement.close();
