import { getCurrentScope, getEnforcement } from '@guarded-agents/gate-enforcement';
import type { Runner } from '@openai/agents-core';
import { findEnforcement, getRun, guardedRuns, loops, type Loop } from '../runs/run-context.ts';
import type { AnyAgent, AnyResult, RunInput, RunOptions } from '../sdk-types.ts';
import { getSharedMap } from '../shared-state.ts';
import { acceptHiddenTools } from '../tools/unmediated.ts';
import { findAgentBuild, sdk, type Build } from './builds.ts';
import { inspectState } from './run-state.ts';

type RunArgs = [agent: AnyAgent, input: RunInput, options?: RunOptions];

const subscribedRunners = getSharedMap<Runner, true>('runners');

/** Gives each `Runner.run` within a guarded run its `Loop`, and checks the runner's settings. */
export function patchRunner(core: Build['core'], onAgent: (agent: AnyAgent) => void): void {
  sdk.patchMethod<RunArgs, Runner>(
    core.Runner.prototype,
    'run',
    async (runner, [agent, input, options], proceed) => {
      if (!getCurrentScope() && !getEnforcement(agent)) return proceed();
      if (findAgentBuild(agent)) onAgent(agent);
      const enforcement = findEnforcement(agent);
      if (!enforcement) return proceed();
      const run = getRun(enforcement);
      run.runFatalCheck(() => acceptHiddenTools(enforcement, runner.config, run));
      subscribeToRunner(runner);

      const prepared = loops.getStore();
      const loop: Loop = prepared && !prepared.runner ? prepared : {};
      const isState = typeof input !== 'string' && !Array.isArray(input);
      const ids = [options, isState ? inspectState(input) : undefined];
      loop.runner = runner;
      loop.signal = options?.signal;
      loop.isServerManaged = ids.some((each) => each?.conversationId ?? each?.previousResponseId);
      loop.transcript = guardedRuns.get(run)?.transcript;
      if (!loop.root && !isState) loop.unreadInput = input;
      const filter = options?.callModelInputFilter ?? runner.config.callModelInputFilter;
      const callModelInputFilter = filter && loop.transcript?.observeFilter(loop, filter);
      const args = callModelInputFilter && [agent, input, { ...options, callModelInputFilter }];
      const startLoop = (): unknown => loops.run(loop, proceed, args);
      return (loop.result = (await (getCurrentScope()?.run === run
        ? startLoop()
        : run.enter(startLoop))) as AnyResult);
    },
  );
}

function subscribeToRunner(runner: Runner): void {
  if (subscribedRunners.has(runner)) return;
  subscribedRunners.set(runner, true);
  runner.on('agent_tool_start', (_context, _agent, _tool, { toolCall }) => {
    const loop = loops.getStore();
    if (loop) loop.startedCall = toolCall;
  });
  runner.on('agent_start', (_context, _agent, input) =>
    loops.getStore()?.root?.transcript.readFirstRequest(input),
  );
}
