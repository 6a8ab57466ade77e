import { createMongoAbility } from '@casl/ability';
import { preparsePolicySet, statefulIsAuthorized } from '@cedar-policy/cedar-wasm/nodejs';
import { createAgentState, GateMonitor, type ValidationResult } from '@guarded-agents/gate-core';
import { PolicyEngine } from '@microsoft/agent-governance-sdk';
import { createRequire } from 'node:module';
import type { Decide, ToolRule } from './workload.ts';

// Casbin's CommonJS build is the faster of its two.
const { newEnforcer, newModelFromString } = createRequire(import.meta.url)(
  'casbin',
) as typeof import('casbin');

export function createGateEngine(rules: ToolRule[]): Decide {
  const monitor = new GateMonitor({
    agentProfile: { agentId: 'bench', allowedTools: rules.map(({ name }) => name) },
    enabledChecks: ['privilege', 'contracts'],
    tools: Object.fromEntries(
      rules.map(({ name, maxAmount, regions }) => [
        name,
        { args: { amount: { type: 'number', maximum: maxAmount }, region: { enum: regions } } },
      ]),
    ),
  });
  const state = createAgentState('bench');
  return (call) => (monitor.validateAction(call, state) as ValidationResult).decision === 'allow';
}

/** A constant subject type spares CASL from tagging or inspecting the arguments. */
export function createCaslEngine(rules: ToolRule[]): Decide {
  const ability = createMongoAbility(
    rules.map(({ name, maxAmount, regions }) => ({
      action: name,
      subject: 'Call',
      conditions: { amount: { $lte: maxAmount }, region: { $in: regions } },
    })),
    { detectSubjectType: () => 'Call' },
  );
  return ({ toolName, toolArgs }) => ability.can(toolName, toolArgs);
}

/** The other engines scan all their rules, so they are at their best with an instance per tool. */
async function createEnginePerTool(
  rules: ToolRule[],
  create: (rule: ToolRule) => Decide | Promise<Decide>,
): Promise<Decide> {
  const engines = new Map<string, Decide>();
  for (const rule of rules) engines.set(rule.name, await create(rule));
  return (call) => engines.get(call.toolName)?.(call) ?? false;
}

export function createCasbinEngine(rules: ToolRule[]): Promise<Decide> {
  return createEnginePerTool(rules, async ({ maxAmount, regions }) => {
    const inRegion = regions.map((region) => `r.region == '${region}'`).join(' || ');
    const enforcer = await newEnforcer(
      newModelFromString(`
        [request_definition]
        r = amount, region
        [policy_definition]
        p = unused
        [policy_effect]
        e = some(where (p.eft == allow))
        [matchers]
        m = r.amount <= ${maxAmount} && (${inRegion})`),
    );
    return ({ toolArgs }) => enforcer.enforceSync(toolArgs.amount, toolArgs.region);
  });
}

export function createCedarEngine(rules: ToolRule[]): Promise<Decide> {
  const createEntity = (type: string) => ({ type, id: 'bench' });
  const [principal, action, resource] = [
    createEntity('Agent'),
    createEntity('Action'),
    createEntity('Tool'),
  ];
  return createEnginePerTool(rules, ({ name, maxAmount, regions }) => {
    const condition = `context.amount <= ${maxAmount} && ${JSON.stringify(regions)}.contains(context.region)`;
    const id = `${rules.length}/${name}`;
    preparsePolicySet(id, {
      staticPolicies: `permit(principal, action, resource) when { ${condition} };`,
    });
    return ({ toolArgs }) => {
      const answer = statefulIsAuthorized({
        principal,
        action,
        resource,
        context: toolArgs,
        entities: [],
        preparsedPolicySetId: id,
      });
      return answer.type === 'success' && answer.response.decision === 'allow';
    };
  });
}

export function createMicrosoftEngine(rules: ToolRule[]): Promise<Decide> {
  return createEnginePerTool(rules, ({ name, maxAmount, regions }) => {
    const condition = `amount <= ${maxAmount} and region in ${JSON.stringify(regions)}`;
    const engine = new PolicyEngine();
    engine.loadPolicy({
      name,
      agents: ['*'],
      default_action: 'deny',
      rules: [{ name, condition, ruleAction: 'allow' }],
    });
    return ({ toolArgs }) => engine.evaluatePolicy('bench', toolArgs).allowed;
  });
}
