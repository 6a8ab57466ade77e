// The proxy on the in-memory store, which the command does not offer.
import { loadPolicy, McpProxy } from '@guarded-agents/gate-adapter-mcp';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';

const [policy = '', command = '', ...args] = process.argv.slice(2);
const approvalQueue = new ApprovalQueue();
await new McpProxy({ command, args }, await loadPolicy(policy), { approvalQueue }).serve();
