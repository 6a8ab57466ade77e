import assert from 'node:assert/strict';
import first from './load.mjs';
import second from './second/load.mjs';

const config = { agentProfile: { agentId: 'support', allowedTools: ['search'] } };
const createEnforcement = (copy) => new copy.ToolEnforcement(new copy.GateMonitor(config), config);

async function checkErrors(one, other) {
  assert.notEqual(one.ToolExecutionBlocked, other.ToolExecutionBlocked);
  assert.throws(() => new one.GateMonitor({}), other.ConfigError);
  const tool = { name: 'erase', execute: () => assert.fail('The tool handler ran.') };
  const error = await one
    .installToolGuard(tool, createEnforcement(one))
    .execute({})
    .catch((thrown) => thrown);
  assert.ok(error instanceof other.ToolExecutionBlocked);
  assert.ok(!(error instanceof other.ConfigError));
}

async function checkGuardMarks(one, other) {
  const enforcement = createEnforcement(one);
  const tool = one.installToolGuard({ name: 'search', execute: async () => 'found' }, enforcement);
  assert.throws(
    () => other.installToolGuard(tool, createEnforcement(other)),
    (error) => error instanceof one.AdapterError && /already guarded/.test(error.message),
  );
  // Guarding again for the same enforcement must not evaluate or count a call twice.
  other.installToolGuard(tool, enforcement);
  assert.equal(await tool.execute({}), 'found');
  assert.equal(enforcement.state.stepCount, 1);
}

function checkAdapterVersions(one, other) {
  class Adapter extends one.BaseFrameworkAdapter {
    wrapAgent = (agent) => agent;
  }
  const version = one.ADAPTER_API_VERSION;
  one.getRegistry().registerAdapter('current', new Adapter('current', version));
  assert.equal(other.getRegistry().wrapAgent(one, 'current', config), one);
  assert.throws(() => other.getRegistry().registerAdapter('later', new Adapter('later', 99)), {
    name: 'AdapterError',
    message: new RegExp(`\\b99\\b.*\\b${version}\\b`),
  });
}

const copies = [...first, ...second];
const pairs = copies.flatMap((one) =>
  copies.filter((other) => other !== one).map((other) => [one, other]),
);
for (const [one, other] of pairs) {
  await checkErrors(one, other);
  await checkGuardMarks(one, other);
  checkAdapterVersions(one, other);
}
console.log(`${pairs.length} pairs agree`);
