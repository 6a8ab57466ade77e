// Runs the conformance kit over HTTP. Requests alternate between two `gate serve` processes on one store.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ConfigError } from '@guarded-agents/gate-core';
import { enableAgent } from '@guarded-agents/gate-enforcement';
import { testAdapter } from '@guarded-agents/gate-enforcement/testing';
import { openStore } from '@guarded-agents/gate-store';
import { afterAll, describe, it } from 'vitest';
import { z } from 'zod';
import { createClient, TOKEN } from '../../../../gate-server/src/test-support/http-client.ts';
import { connectPeer } from '../../test-support/ipc-peer.ts';

const BIN = join(import.meta.dirname, '../../gate.ts');
const PLUGIN = join(import.meta.dirname, '../../test-support/service-plugin.ts');
const SCHEMAS = {
  typed: z.object({ text: z.string(), amount: z.number().default(10) }),
  open: z.looseObject({}),
};

const directory = mkdtempSync(join(tmpdir(), 'gate-serve-'));
const storePath = join(directory, 'gate.db');
const policyPath = join(directory, 'policy.yaml');
writeFileSync(policyPath, 'agentProfile: { agentId: conformance, allowedTools: [] }\n');
/** The cases share the processes, since starting two for each would take minutes. */
let services;
let codeContracts;

async function startService() {
  const args = ['--policy', policyPath, '--store', storePath, '--plugin', PLUGIN, '--port', '0'];
  const child = fork(BIN, ['serve', ...args], {
    execArgv: ['--conditions=gate-source'],
    env: { ...process.env, GATE_SERVE_TOKEN: TOKEN },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const ready = Promise.withResolvers();
  child.once('exit', (code) => ready.reject(new Error(`gate serve exited with code ${code}.`)));
  const callService = connectPeer(child, {
    markReady: ready.resolve,
    checkCondition: (toolName, condition, ...rest) => codeContracts[toolName][condition](...rest),
  });
  const [[line]] = await Promise.all([once(child.stdout, 'data'), ready.promise]);
  return { child, callService, url: String(line).trim() };
}

async function stopServices() {
  const stopped = services ?? [];
  services = undefined;
  await Promise.all(stopped.map(({ child }) => child.kill('SIGTERM') && once(child, 'exit')));
}

afterAll(async () => {
  await stopServices();
  rmSync(directory, { recursive: true });
});

async function createStore() {
  const store = await openStore(storePath);
  await enableAgent(store, { agentId: 'conformance', operatorId: 'operator' });
  return store;
}

/** Gives both processes a case's policy, and relays what the case observes or changes in process. */
async function connectServices(_agent, config, { store, approvalQueue, onDecision, contracts }) {
  const connected = (services ??= await Promise.all([startService(), startService()]));
  const callServices = (...args) => Promise.all(connected.map((one) => one.callService(...args)));
  const tools = { ...config.tools };
  for (const [toolName, contract] of Object.entries((codeContracts = contracts ?? {})))
    tools[toolName] = { ...tools[toolName], contract: { remote: Object.keys(contract) } };
  await callServices('setPolicy', { ...config, tools }).catch(({ faults }) => {
    throw new ConfigError(faults);
  });

  const sendRequest = createClient(connected.map(({ url }) => url));
  const { admit, commit } = store;
  const originals = Object.entries({ admit, commit });
  const stopping = new AbortController();
  const openCalls = new Set();
  const stopWatching = store.watchRequests((request) => {
    const { createdRequests } = approvalQueue;
    if (!createdRequests.some(({ id }) => id === request.id)) createdRequests.push(request);
  });
  return {
    async send(...args) {
      const failing = originals.filter(([name, method]) => store[name] !== method);
      await callServices(
        'setFailures',
        failing.map(([name]) => name),
      );
      const answer = await sendRequest(...args);
      for (const event of (await callServices('takeDecisions')).flat()) onDecision(event);
      return answer;
    },
    signal: stopping.signal,
    openCalls,
    async terminate() {
      const isWaiting = openCalls.size > 0;
      stopWatching();
      stopping.abort();
      await Promise.allSettled(openCalls);
      if (isWaiting) await stopServices();
      else if (services === connected) await callServices('setFailures', []);
    },
  };
}

async function authorize({ send, signal: stopSignal }, body, runSignal, orderAnswer) {
  const signal = AbortSignal.any([stopSignal, runSignal ?? stopSignal]);
  for (;;) {
    const answer = await orderAnswer(send('POST', '/v1/authorize', body));
    if (answer.decision !== 'escalate') return answer;
    const path = `/v1/requests/${answer.requestId}`;
    await send('GET', `${path}?waitSeconds=60`, undefined, { signal }).catch(async (error) => {
      await send('DELETE', path);
      throw error;
    });
  }
}

/** Two processes answer in any order. This starts the handlers of parallel calls in the order of the calls. */
function createAnswerOrder() {
  let previous = Promise.resolve();
  return (answer) => {
    const ordered = Promise.allSettled([previous, answer]).then(() => answer);
    previous = ordered;
    return ordered;
  };
}

async function executeGuarded(service, tool, body, signal, orderAnswer) {
  const { decision, executionId, toolArgs, notice, message } = await authorize(
    service,
    body,
    signal,
    orderAnswer,
  );
  if (decision !== 'allow') return message;
  const outcome = await tool.body(toolArgs).then(
    (result) => ({ result }),
    (error) => ({ error: String(error) }),
  );
  const completion = await service.send('POST', '/v1/complete', { executionId, ...outcome });
  if (completion.decision !== 'allow') return completion.message;
  const text = outcome.result ?? outcome.error;
  return notice ? `${notice}\n${text}` : text;
}

testAdapter(
  {
    // The loop, with its streams, runs and default arguments, is the client's.
    without: ['streams', 'throw', 'pause', 'runs', 'defaults', 'policy-changes', 'options'],
    supportsEdits: true,
    createAgent: (setup) => setup,
    wrapAgent: connectServices,
    async run({ tools, model, storage }, service, { prompt, thread, signal, identity }) {
      const { callIds, results } = storage.getOrInsert(thread, { callIds: [], results: [] });
      const run = { conversationId: thread, ...identity };
      await service?.send('POST', '/v1/messages', { run, role: 'user', text: prompt });
      const orderAnswer = createAnswerOrder();
      const executeCall = async ({ id: callId, name: toolName, arguments: json }) => {
        const tool = tools.find(({ name }) => name === toolName);
        const toolArgs = SCHEMAS[tool.schema].parse(JSON.parse(json));
        if (!service) return tool.body(toolArgs);
        const execution = executeGuarded(
          service,
          tool,
          {
            run,
            callId,
            toolName,
            toolArgs,
            inputSchema: z.toJSONSchema(SCHEMAS[tool.schema], { io: 'input' }),
          },
          signal,
          orderAnswer,
        );
        service.openCalls.add(execution);
        return execution.finally(() => service.openCalls.delete(execution));
      };
      for (;;) {
        const request = { prompt, callIds: [...callIds], results: [...results] };
        const { calls, text } = await model(request);
        if (calls.length === 0) return { text, result: { text, results } };
        callIds.push(...calls.map(({ id }) => id));
        const texts = await Promise.all(calls.map((call) => executeCall(call).catch(String)));
        signal?.throwIfAborted();
        results.push(...calls.map(({ id }, index) => ({ callId: id, text: texts[index] })));
      }
    },
  },
  { describe, it },
  createStore,
);
