// A plug-in for `gate serve`. Over IPC, it gives the service a conformance case's policy, contracts
// and store failure, and reports the service's decisions.
import { AuditLog } from '@guarded-agents/gate-audit';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { z } from 'zod';
import { createCodeChecks } from '../../../gate-core/src/stages/contracts/code-contract.ts';
import { connectPeer } from './ipc-peer.ts';

const decisions = [];
let enforcement;

const callTest = connectPeer(process, {
  setPolicy: (config) => enforcement.setPolicy(config),
  takeDecisions: () => decisions.splice(0),
  setFailures(operations) {
    for (const operation of ['admit', 'commit']) delete enforcement.store[operation];
    for (const operation of operations)
      enforcement.store[operation] = () => {
        throw new Error('The store is down.');
      };
  },
});
process.channel.unref();

// The service applies its policy file once after it starts, and a reload would take a second.
const setPolicy = Reflect.get(ToolEnforcement.prototype, 'setPolicy');
ToolEnforcement.prototype.setPolicy = function () {
  enforcement = Object.assign(this, { setPolicy });
  void callTest('markReady');
};

const createRecorder = Reflect.get(AuditLog.prototype, 'createRecorder');
AuditLog.prototype.createRecorder = function (policy) {
  return { ...createRecorder.call(this, policy), onDecision: (event) => decisions.push(event) };
};

function createRemoteChecks(conditions, toolName) {
  const forwarders = conditions.map((condition) => [
    condition,
    async (...args) => {
      const { toolHistory } = args.pop();
      return callTest('checkCondition', toolName, condition, ...args, { toolHistory });
    },
  ]);
  return createCodeChecks(Object.fromEntries(forwarders));
}

export default {
  name: 'remote',
  apiVersion: 1,
  configSchema: { contracts: { remote: z.array(z.string()) } },
  create: () => ({ contracts: { remote: createRemoteChecks } }),
};
