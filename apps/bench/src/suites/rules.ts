import { preparsePolicySet, statefulIsAuthorized } from '@cedar-policy/cedar-wasm/nodejs';
import { GateMonitor, type ValidationResult } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { compareTimings, type Operation, type Row } from '../harness/index.ts';

const ROLES = ['support', 'billing'];
const ROLE_RULE = "args.amount > 100 && !('admin' in run.context.roles)";
const HISTORY_RULE =
  "!history.exists(c, c.toolName == 'lookup' && c.result.id == args.id && args.amount <= c.result.total)";
const HISTORY_LENGTH = 500;

/** Decides one call that is allowed and one that is blocked. */
function createOperation(isAllowed: (amount: number) => boolean): Operation {
  return () => {
    if (!isAllowed(50) || isAllowed(150)) throw new Error('Expected to allow 50 and block 150.');
  };
}

/** The call names the latest of `historyLength` orders, so that the rule reads them all. */
async function createGateOperation(when: string, historyLength: number): Promise<Operation> {
  const config = {
    agentProfile: { agentId: 'bench', allowedTools: ['lookup', 'refund'] },
    enabledChecks: ['privilege', 'contracts'],
    tools: { lookup: { trust: ['id', 'total'] }, refund: { rules: [{ when, decision: 'block' }] } },
  } as const;
  const enforcement = new ToolEnforcement(new GateMonitor(config), config);
  enforcement.beginRun({ context: { roles: ROLES } });
  for (let id = 1; id <= historyLength; id++)
    await enforcement.afterCall(await enforcement.beforeCall('lookup', { id }), { id, total: 100 });
  const { monitor, state } = enforcement;
  return createOperation((amount) => {
    const action = { toolName: 'refund', toolArgs: { id: historyLength, amount } };
    return (monitor.validateAction(action, state) as ValidationResult).decision === 'allow';
  });
}

function createCedarOperation(): Operation {
  const condition = 'context.amount > 100 && !context.roles.contains("admin")';
  preparsePolicySet('roles', {
    staticPolicies: `permit(principal, action, resource) unless { ${condition} };`,
  });
  const entity = { type: 'Action', id: 'bench' };
  return createOperation((amount) => {
    const answer = statefulIsAuthorized({
      principal: entity,
      action: entity,
      resource: entity,
      context: { amount, roles: ROLES },
      entities: [],
      preparsedPolicySetId: 'roles',
    });
    return answer.type === 'success' && answer.response.decision === 'allow';
  });
}

export default async function runBenchmark(): Promise<Row[]> {
  const { role, cedar, history, tenfold } = await compareTimings({
    role: await createGateOperation(ROLE_RULE, 0),
    cedar: createCedarOperation(),
    history: await createGateOperation(HISTORY_RULE, HISTORY_LENGTH),
    tenfold: await createGateOperation(HISTORY_RULE, HISTORY_LENGTH * 10),
  });
  return [
    {
      feature: 'One decision, a rule on a role and an amount',
      interface: 'validateAction',
      value: role / 2,
      baseline: { name: 'Cedar', value: cedar / 2 },
      limit: { atMost: 0.5 },
    },
    {
      feature: `One decision, a rule over ${HISTORY_LENGTH} earlier calls`,
      interface: 'validateAction',
      value: history / 2,
      growth: tenfold / history,
      // Linear growth is 10, and the rest allows for noise and processor cache.
      limit: { atMost: 12, of: 'growth' },
    },
  ];
}
