import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import * as fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { ChatPage } from '../test-support/chat.ts';

async function startProcess(args) {
  const child = fork(new URL('../test-support/chat-process.ts', import.meta.url), args, {
    execArgv: ['--conditions=gate-source', '--no-warnings'],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  onTestFinished(() => void child.kill());
  const exited = once(child, 'exit').then(([code]) =>
    Promise.reject(new Error(`Exit code ${code}`)),
  );
  const [url] = await Promise.race([once(child, 'message'), exited]);
  const replies = new Map();
  child.on('message', (id) => replies.get(id)());
  const sendCommand = (name, argument) => {
    const id = randomUUID();
    child.send([id, name, argument]);
    return Promise.race([new Promise((resolve) => replies.set(id, resolve)), exited]);
  };
  return { url, sendCommand };
}

const processIndex = fc.constantFrom(0, 1);
/** The page, the approver and the workers of one round act concurrently. */
const round = fc.record({
  pageAction: fc.constantFrom('none', 'approve', 'retry', 'deny', 'message', 'regenerate'),
  pageProcess: processIndex,
  approval: fc.constantFrom('before', 'before', 'concurrent', 'none'),
  workers: fc.subarray([0, 1]),
  workerDelayMs: fc.nat(40),
  outage: fc.option(fc.record({ index: processIndex, operationCount: fc.nat(8) }), { freq: 2 }),
});

it('executes no call twice or after its withdrawal, and loses no approved run', async () => {
  const directory = mkdtempDisposableSync(join(tmpdir(), 'gate-chat-'));
  onTestFinished(() => directory.remove());
  const [storePath, logPath] = ['gate.db', 'payments'].map((name) => join(directory.path, name));
  writeFileSync(logPath, '');
  const store = await openStore(storePath);
  onTestFinished(() => store.close());
  const queue = new ApprovalQueue({ store });
  const processes = await Promise.all([0, 1].map(() => startProcess([storePath, logPath])));
  const countPayments = ({ toolArgs }) =>
    readFileSync(logPath, 'utf8').split(toolArgs.id).length - 1;
  const finalStatuses = new Set();

  async function checkRounds(hasConversationId, rounds) {
    const userId = randomUUID();
    let { url } = processes[0];
    const run = { userId, conversationId: hasConversationId ? 'chat' : undefined };
    const page = new ChatPage(() => url, run);
    const listRequests = async () =>
      (await store.findRequests({ tenantId: 'default' })).filter(
        (found) => found.userId === userId,
      );
    const approvedIds = new Set();
    const approveAll = async () => {
      for (const { id } of await listRequests())
        await queue.approve(id, 'lead').then(
          () => approvedIds.add(id),
          () => {},
        );
    };
    const paymentsAtWithdrawal = new Map();
    const withdrawableIds = new Set();
    const pageActions = {
      none: async () => {},
      approve: () => page.answerApprovals(true),
      retry: () =>
        Promise.all([
          page.answerApprovals(true),
          new ChatPage(() => url, run, { messages: page.messages }).answerApprovals(true),
        ]),
      deny: () => page.answerApprovals(false),
      message: () => page.sendMessage({ text: 'Pay another' }),
      regenerate: () => page.regenerate(),
    };

    await page.sendMessage({ text: 'Pay' });
    for (const { pageAction, pageProcess, approval, workers, workerDelayMs, outage } of rounds) {
      const shown = page.lastMessage.parts.find(({ state }) => state === 'approval-requested');
      const earlier = await listRequests();
      ({ url } = processes[pageProcess]);
      if (approval === 'before') await approveAll();
      if (outage) await processes[outage.index].sendCommand('startOutage', outage.operationCount);
      const acting = pageActions[pageAction]();
      await Promise.all([
        approval === 'concurrent' && approveAll(),
        ...workers.map((index) =>
          setTimeout(workerDelayMs).then(() => processes[index].sendCommand('resumeRuns')),
        ),
        // The page may be waiting for a claim that the outage has left behind.
        outage ? Promise.race([acting, setTimeout(300)]) : acting,
      ]);
      if (outage) await processes[outage.index].sendCommand('endOutage');
      await expireClaims(store, earlier, acting);

      const isNewTurn = pageAction === 'message' || pageAction === 'regenerate';
      for (const request of await listRequests()) {
        const isDenied = pageAction === 'deny' && shown?.input.id === request.toolArgs.id;
        const isSuperseded = isNewTurn && earlier.some(({ id }) => id === request.id);
        if (!isDenied && !isSuperseded) continue;
        withdrawableIds.add(request.id);
        if (page.status === 'ready')
          paymentsAtWithdrawal.getOrInsert(request.id, countPayments(request));
      }
    }

    await approveAll();
    await Promise.all(processes.map(({ sendCommand }) => sendCommand('resumeRuns')));
    for (const request of await listRequests()) {
      const paymentCount = countPayments(request);
      finalStatuses.add(request.status);
      expect(paymentCount).toBe(request.status === 'used' ? 1 : 0);
      expect(paymentCount).toBe(paymentsAtWithdrawal.get(request.id) ?? paymentCount);
      if (!withdrawableIds.has(request.id))
        expect([approvedIds.has(request.id), paymentCount]).toEqual([true, 1]);
    }
  }

  const rounds = fc.array(round, { minLength: 2, maxLength: 5 });
  await fc.assert(fc.asyncProperty(fc.boolean(), rounds, checkRounds), {
    seed: 7,
    numRuns: 25,
    endOnFailure: true,
  });
  expect(finalStatuses).toEqual(new Set(['used', 'cancelled']));
}, 240_000);

/** Ends the claims on the runs of `requests`, as their timeout would, and awaits `acting`. */
async function expireClaims(store, requests, acting) {
  for (const { runId } of requests) {
    const run = await store.findRun('chat', runId);
    if (run.status === 'paused' && run.claimedUntil)
      await store.commit({
        runs: [{ ...run, revision: run.revision + 1, claimedUntil: undefined }],
      });
  }
  await acting;
}
