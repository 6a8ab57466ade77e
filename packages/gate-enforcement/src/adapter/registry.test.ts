import { expect, it } from 'vitest';
import { BaseFrameworkAdapter, BaseSecureAgent, getRegistry, installToolGuard } from '../index.ts';
import { getCallOutcome } from '../test-support/guarded-fixture.ts';

class ListAdapter extends BaseFrameworkAdapter {
  wrapAgent(agent, config, options) {
    const enforcement = this.createEnforcement(config, options);
    for (const tool of options?.tools ?? agent.tools) installToolGuard(tool, enforcement);
    return new BaseSecureAgent(enforcement);
  }
}

const config = {
  agentProfile: { agentId: 'support', allowedTools: ['search'] },
  tools: { search: { effect: 'read' } },
};

it('wraps by name, and the adapter can inspect the result', async () => {
  const adapter = new ListAdapter('list');
  getRegistry().registerAdapter('list', adapter);
  const [search, wipe] = ['search', 'wipe'].map((name) => ({ name, run: () => name }));
  const secure = getRegistry().wrapAgent({}, 'list', config, { tools: [search, wipe] });
  expect([await getCallOutcome(search.run()), await getCallOutcome(wipe.run())]).toEqual([
    'ran',
    'privilege/allowedTools',
  ]);
  expect([adapter.getAgentId(secure), adapter.extractState(secure).stepCount]).toEqual([
    'support',
    1,
  ]);
  expect(adapter.getToolCalls(secure)).toMatchObject([{ toolName: 'search' }]);
  expect(() => getRegistry().wrapAgent({}, 'lsit', config)).toThrow('Did you mean "list"');
});

it('refuses an adapter for another interface version, naming both', () => {
  expect(() => getRegistry().registerAdapter('next', new ListAdapter('next', 2))).toThrow(
    /interface 2.*has 1/,
  );
});
