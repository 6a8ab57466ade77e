import { describe, expect, it } from 'vitest';
import { ConfigError, GateMonitor } from '../../packages/gate-core/src/index.ts';
import { installToolGuard, ToolEnforcement } from '../../packages/gate-enforcement/src/index.ts';

function createEnforcement({ forbiddenTools, contracts, ...rules }) {
  const agentProfile = { agentId: 'support', allowedTools: ['*', '*/*'], forbiddenTools };
  const config = { agentProfile, onBlock: 'respond', ...rules };
  return new ToolEnforcement(new GateMonitor(config), config, { contracts });
}

async function isExecuted(enforcement, toolName, agentName) {
  let executed = false;
  const run = enforcement.startRun('Refund the order.');
  await run.guard({ toolName, toolArgs: {}, agentName }, () => String((executed = true)), String);
  await run.finish();
  return executed;
}

const RULES = {
  forbiddenTools: (name) => ({ forbiddenTools: [name] }),
  tools: (name) => ({ tools: { [name]: { askWhen: 'always' } } }),
  after: (name) => ({ tools: { close: { after: [name] } } }),
  count: (name) => ({ barriers: { limit: { count: name, max: 0 } } }),
  sum: (name) => ({ barriers: { limit: { sum: `${name}.amount`, max: 1 } } }),
  forbid: (name) => ({ barriers: { limit: { forbid: [name, 'close'] } } }),
  contracts: (name) => ({ contracts: { [name]: { precondition: () => false } } }),
  subAgents: (name) => ({ subAgents: { researcher: { forbiddenTools: [name] } } }),
  from: (name) => ({
    tools: { '*': { trust: 'all' }, close: { targets: { id: { from: [`${name}.id`] } } } },
  }),
};

describe.each(Object.entries(RULES))('a near-miss name in %s', (_key, createRules) => {
  it.each(['issue_refnd', 'issueRefund'])('is a ConfigError: %s', (name) => {
    const review = () => createEnforcement(createRules(name)).reviewTools(['issue_refund']);
    expect(review).toThrow(ConfigError);
    expect(review).toThrow(new RegExp(`"${name}".*"issue_refund"`));
  });

  it('blocks the tool when it is first seen at a call', async () => {
    const enforcement = createEnforcement(createRules('issue_refnd'));
    expect(await isExecuted(enforcement, 'issue_refund')).toBe(false);
    expect(await isExecuted(enforcement, 'lookup_order')).toBe(true);
  });

  it('is accepted when both names are tools', async () => {
    const enforcement = createEnforcement(createRules('get_users'));
    enforcement.reviewTools(['get_user', 'get_users']);
    expect(await isExecuted(enforcement, 'get_user')).toBe(true);
  });
});

it.each([
  ['serach', 'search', true],
  ['Delete-*', 'delete_user', true],
  ['payment/*', 'payments/refund', true],
  ['refund', 'shop/refund', true],
  ['shop__refund', 'shop/refund', true],
  ['set_config', 'get_config', false],
  ['delegate', 'delete', false],
  ['unlock_account', 'lock_account', false],
  ['migrate_v1', 'migrate_v2', false],
  ['gitlab/search', 'github/search', false],
  ['get_*', 'getaway', false],
])('treats the entry %s as a near miss of %s: %s', async (entry, toolName, expected) => {
  const enforcement = createEnforcement({ tools: { [entry]: { effect: 'read' } } });
  expect(await isExecuted(enforcement, toolName)).toBe(!expected);
});

it('rejects a misspelt forbidden name although the tool has an entry', () => {
  const rules = { forbiddenTools: ['issue_refnd'], tools: { issue_refund: { effect: 'write' } } };
  expect(() => createEnforcement(rules).reviewTools(['issue_refund'])).toThrow(ConfigError);
});

it('accepts a list that has both names, and a second review that adds a similar name', () => {
  const tools = { get_user: { effect: 'read' }, get_users: { effect: 'read' } };
  expect(() => createEnforcement({ tools }).reviewTools(['get_user'])).not.toThrow();
  const enforcement = createEnforcement({ forbiddenTools: ['get_users'] });
  enforcement.reviewTools(['get_users']);
  expect(() => enforcement.reviewTools(['get_user'])).not.toThrow();
});

it('checks the names of sub-agents', async () => {
  const rules = { subAgents: { reseacher: { allowedTools: [] } } };
  expect(() => createEnforcement(rules).reviewTools([], ['researcher'])).toThrow(/"reseacher"/);
  expect(await isExecuted(createEnforcement(rules), 'refund', ['researcher'])).toBe(false);
  expect(await isExecuted(createEnforcement(rules), 'refund', ['writer'])).toBe(true);
});

it('learns nothing from a name that a model invents', async () => {
  const enforcement = createEnforcement({ tools: { issue_refund: { effect: 'write' } } });
  expect(await isExecuted(enforcement, 'issue_refnd')).toBe(false);
  expect(await isExecuted(enforcement, 'issue_refund')).toBe(true);
  expect(() => enforcement.reviewTools(['issue_refund'])).not.toThrow();
});

it('counts a tool with an installed guard as a real one', async () => {
  const enforcement = createEnforcement({ forbiddenTools: ['get_users'] });
  const tools = ['get_user', 'get_users'].map((name) => ({ name, invoke: async () => name }));
  for (const tool of tools) installToolGuard(tool, enforcement);
  expect(await tools[0].invoke({})).toBe('get_user');
});
