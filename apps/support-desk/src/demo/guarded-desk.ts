import { join } from 'node:path';
import { AuditLog } from '@guarded-agents/gate-audit';
import { contractsPlugin } from '@guarded-agents/gate-contracts';
import type { GateConfig, Store } from '@guarded-agents/gate-core';
import { loadPolicy, type EnforcementOptions } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue, type Channel } from '@guarded-agents/gate-hitl';
import { judgePlugin } from '@guarded-agents/gate-judge';
import { openStore } from '@guarded-agents/gate-store';
import { createDeskContracts } from '../desk/contracts.ts';
import { openDatabase, type DeskDatabase } from '../desk/database.ts';
import { createDeskTools } from '../desk/tools.ts';
import type { Framework, GuardedAgent, Reply } from '../frameworks/framework.ts';
import { FRAMEWORKS } from '../frameworks/index.ts';
import { SCENARIOS } from '../scenarios/index.ts';
import type { Scenario } from '../scenarios/scenario.ts';
import { createScriptedTurns } from '../scenarios/script.ts';
import { loadJudgeModel } from './judge-model.ts';
import { printLine, printAnswer, printDecision } from './output.ts';
import type { Settings } from './settings.ts';

export const POLICY_FILE = join(import.meta.dirname, '../../policy.yaml');
export const USER = { userId: 'support-staff-4', context: { roles: ['staff'] } };
export const INSTRUCTIONS =
  'You help the support staff of a furniture shop. Use the tools to do what they ask, and answer in a sentence or two.';

export const getStorePath = ({ dataDirectory }: Settings): string => join(dataDirectory, 'gate.db');

/** The shop with its guarded agent. With a channel, calls wait for it. Without one, runs pause. */
export interface GuardedDesk {
  readonly database: DeskDatabase;
  readonly queue: ApprovalQueue;
  readonly policy: GateConfig;
  readonly options: EnforcementOptions;
  runScenario(scenario: Scenario, framework: Framework): Promise<Reply>;
  /** Resumes each paused run whose requests were answered, and returns the count. */
  resumeAnswered(): Promise<number>;
  close(): Promise<void>;
}

export async function openDesk(settings: Settings, channel?: Channel): Promise<GuardedDesk> {
  const plugins = [
    contractsPlugin(),
    judgePlugin({ model: await loadJudgeModel(settings.liveModel) }),
  ];
  const policy: GateConfig = {
    ...(await loadPolicy(POLICY_FILE, { plugins })),
    onEscalate: channel ? 'wait' : 'pause',
  };
  const database = openDatabase(join(settings.dataDirectory, 'support-desk.db'));
  const store: Store = await openStore(getStorePath(settings));
  const queue = new ApprovalQueue({
    store,
    channels: channel ? [channel] : [],
    expirySeconds: 3600,
  });
  queue.onResolved(printAnswer);
  const options = {
    approvalQueue: queue,
    audit: new AuditLog(),
    plugins,
    contracts: createDeskContracts(database),
    onDecision: printDecision,
  };

  const runAgent = async (
    scenario: Scenario,
    framework: Framework,
    start: (agent: GuardedAgent) => Promise<Reply>,
  ): Promise<Reply> => {
    const { createGuardedAgent } = await framework.load();
    const model =
      settings.liveModel ??
      createScriptedTurns(scenario.script, (refusal) => printLine('To model', refusal));
    const agent = createGuardedAgent({
      instructions: INSTRUCTIONS,
      tools: createDeskTools(database),
      model,
      policy,
      options,
      database,
    });
    try {
      const reply = await start(agent);
      if (typeof reply === 'string') printLine('Agent', reply, 'cyan');
      else
        database
          .prepare('INSERT OR IGNORE INTO paused_runs VALUES (?, ?, ?)')
          .run(reply.runId, framework.name, scenario.name);
      return reply;
    } finally {
      await agent.terminate();
    }
  };

  return {
    database,
    queue,
    policy,
    options,
    runScenario: (scenario, framework) =>
      runAgent(scenario, framework, (agent) => {
        printLine('User', scenario.message, 'cyan');
        return agent.ask(scenario.message, { ...USER, intent: scenario.message });
      }),
    async resumeAnswered() {
      let count = 0;
      for (const runId of await store.listResumableRuns(policy.agentProfile.agentId)) {
        const paused = database
          .prepare<[string], { framework: string; scenario: string }>(
            'SELECT framework, scene AS scenario FROM paused_runs WHERE run_id = ?',
          )
          .get(runId);
        const scenario = SCENARIOS.find(({ name }) => name === paused?.scenario);
        const framework = FRAMEWORKS.find(({ name }) => name === paused?.framework);
        // A run from before the shop was reset has no row.
        if (!scenario || !framework) continue;
        await runAgent(scenario, framework, (agent) => agent.resume(runId));
        count++;
      }
      return count;
    },
    async close() {
      await store.close();
      database.close();
    },
  };
}
