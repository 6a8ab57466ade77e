import { once } from 'node:events';
import { isEmpty, resetDatabase } from '../desk/database.ts';
import type { Framework } from '../frameworks/framework.ts';
import type { Scenario } from '../scenarios/scenario.ts';
import { APPROVER, createApproverChannel } from './approver.ts';
import { printTables } from './print-tables.ts';
import { openDesk, POLICY_FILE, getStorePath, type GuardedDesk } from './guarded-desk.ts';
import { printHeading, printLine } from './output.ts';
import { startDesk, startGate, waitForSuccess } from './processes.ts';
import type { Settings } from './settings.ts';

type Mode = (desk: GuardedDesk, settings: Settings) => Promise<void>;

export async function runDemo(settings: Settings): Promise<void> {
  const { mode, liveModel } = settings;
  if (mode !== 'pause' && mode !== 'resume') {
    printHeading('A support agent, guarded by GATE');
    printLine('Policy', POLICY_FILE);
    printLine('Data', settings.dataDirectory);
    printLine('Model', liveModel ?? 'Scripted. With --live and OPENAI_API_KEY, a real one');
    printLine('Judge', liveModel ?? 'Scripted: its verdicts are fixed. With --live, a real model');
  }
  const desk = await openDesk(settings, mode === 'run' ? createApproverChannel() : undefined);
  try {
    if (mode === 'run' || mode === 'console' || isEmpty(desk.database))
      resetDatabase(desk.database);
    await {
      run: runScenarios,
      pause: pauseScenarios,
      resume: resumeScenarios,
      console: serveConsole,
      chat: serveChat,
    }[mode](desk, settings);
  } finally {
    await desk.close();
  }
  if (mode !== 'run') return;
  printHeading('The audit log');
  await waitForSuccess(startGate(settings, 'audit', 'verify'));
}

/** Assigns the frameworks to the scenarios in rotation. */
function assignFrameworks({
  scenarios,
  frameworks,
}: Settings): { scenario: Scenario; framework: Framework; title: string }[] {
  return scenarios.map((scenario, index) => {
    const framework = frameworks[index % frameworks.length] as Framework;
    return { scenario, framework, title: `${index + 1}. ${scenario.title} (${framework.title})` };
  });
}

const runScenarios: Mode = async (desk, settings) => {
  for (const { scenario, framework, title } of assignFrameworks(settings)) {
    printHeading(title);
    if (scenario.needs !== 'restart') {
      await desk.runScenario(scenario, framework);
      continue;
    }
    const earlier = new Set((await desk.queue.pending()).map(({ id }) => id));
    await waitForSuccess(
      startDesk(settings, '--pause', '--scene', scenario.name, '--framework', framework.name),
    );
    for (const { id } of await desk.queue.pending()) {
      if (!earlier.has(id))
        await waitForSuccess(startGate(settings, 'approvals', 'approve', id, '--as', APPROVER));
    }
    await waitForSuccess(startDesk(settings, '--resume'));
  }
  printTables(desk.database);
};

const pauseScenarios: Mode = async (desk, settings) => {
  printLine('Process', `${process.pid} starts, and will exit while approval is pending`);
  for (const { scenario, framework } of assignFrameworks(settings)) {
    const reply = await desk.runScenario(scenario, framework);
    for (const { id } of typeof reply === 'string' ? [] : reply.requests) {
      printLine('PAUSED', 'The run is saved. To let it resume:', 'yellow');
      // Not wrapped, so that it can be copied.
      process.stdout.write(
        `npm run gate -- approvals approve ${id} --as ${APPROVER} --store ${JSON.stringify(getStorePath(settings))}\n`,
      );
    }
  }
};

const resumeScenarios: Mode = async (desk) => {
  printLine('Process', `${process.pid} starts, and resumes the runs that were answered`);
  if ((await desk.resumeAnswered()) === 0) printLine('', 'There is none.');
};

// Loaded on demand, like the frameworks.
const serveChat: Mode = async (desk, settings) =>
  (await import('../chat/serve-chat.ts')).serveChat(desk, settings);

const serveConsole: Mode = async (desk, settings) => {
  // The shop's database was reset, so the runs of an earlier start can no longer resume.
  await desk.queue.cancelRequests(await desk.queue.pending(), {});
  for (const { scenario, framework, title } of assignFrameworks(settings)) {
    printHeading(title);
    await desk.runScenario(scenario, framework);
  }
  printHeading(
    'Open this link to answer. Each run resumes here when you do. Ctrl-C ends the demo.',
  );
  let resuming: Promise<unknown> = Promise.resolve();
  desk.queue.onResolved(() => (resuming = resuming.then(() => desk.resumeAnswered())));
  const server = startGate(settings, 'console', '--port', '0', '--as', APPROVER);
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.on(signal, () => server.kill(signal));
  await once(server, 'exit');
  await resuming;
  printTables(desk.database);
};
