import { GateMonitor, ToolExecutionBlocked } from '@guarded-agents/gate-core';
import {
  BaseSecureAgent,
  marshalToolArgs,
  pauseOf,
  refusalMessage,
  ToolEnforcement,
} from '../../index.ts';

function parse({ schema }, input) {
  if (schema === 'open') return input;
  const { text, amount = 10 } = input;
  if (typeof text !== 'string' || typeof amount !== 'number') throw new TypeError('Bad input.');
  return { text, amount };
}

/** A small framework. `execute` gives a call's result, or nothing to leave the call open. */
async function runLoop({ tools, model }, history, turn, execute, stop = () => false) {
  const emit = (kind, event) => turn.stream && turn.onEvent(kind, event);
  const answer = async ({ id, name, arguments: json }) => {
    const tool = tools.find((candidate) => candidate.name === name);
    const text = await (async () =>
      execute(tool, parse(tool, JSON.parse(json)), id, JSON.parse(json)))().catch(String);
    if (text === undefined) return;
    emit('result', text);
    history.results.push({ callId: id, text });
  };
  for (;;) {
    const open = () =>
      history.calls.filter(({ id }) => !history.results.some(({ callId }) => callId === id));
    await Promise.all(open().map(answer));
    if (open().length > 0 || stop()) return { text: '' };
    const callIds = history.calls.map(({ id }) => id);
    const { calls, text } = await model({
      prompt: turn.prompt,
      callIds,
      results: [...history.results],
    });
    emit('reply', calls);
    if (calls.length === 0) return { text };
    history.calls.push(...calls);
  }
}

function createGuard(run, turn, defect) {
  return async (tool, args, callId, raw) => {
    const handler = () => tool.body(args);
    if (defect === 'leaves streamed runs unguarded' && turn.stream) return handler();
    const early = defect === 'starts the handler while it decides' && handler();
    const toolArgs = marshalToolArgs(tool, [defect === 'checks the raw arguments' ? raw : args]);
    const decision = await run.decide({ toolName: tool.name, toolArgs, callId, canPause: true });
    if (decision.type === 'paused') return undefined;
    if (decision.type === 'refused') {
      const { stage, requestId } = decision.error;
      if (defect === 'runs the handler when GATE cannot decide' && stage === 'monitor')
        return handler();
      if (defect === 'lets an approval lift a block' && requestId && stage !== 'hitl')
        return handler();
      return refusalMessage(decision.error);
    }
    const perform = async () => {
      if (defect === 'retries a handler that fails') return handler().catch(handler);
      if (defect === 'rewords a tool’s error')
        return handler().catch(() => Promise.reject(new Error('Failed.')));
      const output = await (early || handler());
      if (defect === 'streams a result before its check' && turn.stream)
        turn.onEvent('result', output);
      return output;
    };
    return decision.call.perform(perform, (error) =>
      defect === 'passes a withheld result on' ? handler() : refusalMessage(error),
    );
  };
}

/** The driver of an adapter that is correct, but for the defect that is named. */
export function createDriver(defect) {
  function drive(agent, run, history, turn) {
    const before = structuredClone(history);
    return run
      .complete(async () => {
        const stop = () => run.block !== undefined && defect !== 'goes on after a block';
        const result = await runLoop(agent, history, turn, createGuard(run, turn, defect), stop);
        if (defect === 'saves no finished sibling') history.results = [];
        if (run.hasPausedCalls && !run.block) await run.save(history);
        return result;
      })
      .then((result) => ({ text: result.text, result }))
      .catch((error) => {
        if (defect === 'drops a blocked turn' && error instanceof ToolExecutionBlocked)
          Object.assign(history, before);
        throw error;
      });
  }
  let latest;
  return {
    pauseOf,
    createAgent: (setup) => setup,
    wrapAgent(_agent, config, { ...options }) {
      if (defect === 'drops options that it does not know') delete options.aprovalQueue;
      const monitor = new GateMonitor(config, options);
      return new BaseSecureAgent(new ToolEnforcement(monitor, config, options));
    },
    async run(agent, secure, turn) {
      const history = agent.storage.get(turn.thread) ?? { calls: [], results: [] };
      agent.storage.set(turn.thread, history);
      if (!secure) return runLoop(agent, history, turn, (tool, args) => tool.body(args));
      latest = secure.enforcement.startRun(turn.identity, {
        signal: turn.signal,
        conversationId: turn.thread,
      });
      if (defect !== 'keeps the current run in a variable')
        return drive(agent, latest, history, turn);
      const execute = (...call) => createGuard(latest, turn)(...call);
      const result = await latest.complete(() => runLoop(agent, history, turn, execute));
      return { text: result.text, result };
    },
    async resume(agent, secure, runId, turn) {
      const { run, framework } = await secure.enforcement.resumeRun(runId);
      if (defect === 'resumes with fresh counters') run.state.stepCount = 0;
      return drive(agent, run, framework, turn);
    },
  };
}
