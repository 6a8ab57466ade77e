// Runs a test agent in a child process, and replies to each command with its result.
import { StatementSync } from 'node:sqlite';
import { setImmediate as yieldToEventLoop, setTimeout as sleep } from 'node:timers/promises';
import { GateError } from '@guarded-agents/gate-core';
import pg from 'pg';
import { openStore } from '../index.ts';
import { createTestAgent } from './test-agent.ts';

const [url = '', directory = '', settings = '{}'] = process.argv.slice(2);
const store = await openStore(url);
const agent = createTestAgent(store, directory, JSON.parse(settings));

const getOutcome = (work: Promise<unknown>) =>
  work.then(
    () => 'ok',
    (error) =>
      error instanceof GateError
        ? (Reflect.get(error, 'stage') ?? error.name)
        : Promise.reject(error),
  );

let remainingCrashPoints = Infinity;
function reachCrashPoint() {
  if (--remainingCrashPoints === 0) process.kill(process.pid, 'SIGKILL');
}

/** Adds a crash point before and after each statement. */
function watchStatements(prototype: object, method: string) {
  const original = Reflect.get(prototype, method);
  Reflect.set(prototype, method, function (this: unknown, ...args: unknown[]) {
    reachCrashPoint();
    const result = original.apply(this, args);
    if (result instanceof Promise) return result.finally(reachCrashPoint);
    reachCrashPoint();
    return result;
  });
}

async function repeatForever(step: (turn: number) => Promise<unknown>) {
  for (let turn = 0; ; turn++) {
    await step(turn);
    await yieldToEventLoop();
  }
}

/** Returns one task each for sending, pausing, approving and resuming. */
function createTasks(name: string, handler: () => Promise<void>) {
  return [
    (turn: number) => agent.call('send', `send-${name}-${turn}`, { handler }),
    (turn: number) => agent.call('refund', `refund-${name}-${turn}`),
    async () =>
      Promise.all((await agent.queue.pending()).map(({ id }) => getOutcome(agent.approve(id)))),
    async () =>
      Promise.all(
        (await agent.enforcement.resumable()).map((id) => getOutcome(agent.resume(id, handler))),
      ),
  ];
}

let workLoops: Promise<unknown> | undefined;
let isStopping = false;

export const commands = {
  send: (count: number) =>
    Promise.all(
      Array.from({ length: count }, (_, index) =>
        getOutcome(agent.call('send', `${process.pid}-${performance.now()}-${index}`)),
      ),
    ),
  refund: (job: string) => getOutcome(agent.call('refund', job)),
  approve: (id: string) => getOutcome(agent.approve(id, `approver-${process.pid}`)),
  resume: (runId: string) => getOutcome(agent.resume(runId)),
  /** Replies once a handler that never returns has started. */
  hang: (job: string) =>
    new Promise(
      (started) =>
        void agent.call('send', job, { handler: () => new Promise(() => started('ok')) }),
    ),
  watch: async () => void store.watchRequests(() => undefined),
  /** Runs all tasks concurrently until the process is killed. */
  async work(name: string, points: number | null) {
    watchStatements(StatementSync.prototype, 'all');
    watchStatements(pg.Client.prototype, 'query');
    remainingCrashPoints = points ?? Infinity;
    const handler = async () => {
      reachCrashPoint();
      await yieldToEventLoop();
      reachCrashPoint();
    };
    void Promise.all(createTasks(name, handler).map(repeatForever));
  },
  /** Runs all tasks until `stop`, and continues after failures as a server would. */
  async serve(name: string) {
    const loops = createTasks(name, () => sleep(30)).map(async (task) => {
      for (let turn = 0; ; turn++) {
        await task(turn).catch(() => undefined);
        await sleep(20);
        if (isStopping) return;
      }
    });
    workLoops = Promise.all(loops);
  },
  async stop() {
    isStopping = true;
    await workLoops;
  },
};

process.on('message', ([name, ...args]: [keyof typeof commands, ...never[]]) => {
  const command: (...input: never[]) => Promise<unknown> = commands[name];
  void command(...args).then((result) => process.send?.([result]));
});
process.send?.(['ready']);
