// Runs the conformance kit with a new enforcement, on one SQLite file, for every engine operation.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { driver as openaiDriver } from '../packages/gate-adapter-openai/src/test-support/driver.ts';
import { GateMonitor } from '../packages/gate-core/src/index.ts';
import { awaitWithDeadline } from '../packages/gate-enforcement/src/engine/coroutine.ts';
import { createDeadline } from '../packages/gate-enforcement/src/engine/services.ts';
import { ToolEnforcement } from '../packages/gate-enforcement/src/index.ts';
import { Mutex } from '../packages/gate-enforcement/src/state/mutex.ts';
import { openSession } from '../packages/gate-enforcement/src/state/open-session.ts';
import { testAdapter } from '../packages/gate-enforcement/src/testing/index.ts';
import { createDriver } from '../packages/gate-enforcement/src/testing/test-support/faulty-adapter.ts';
import { openStore } from '../packages/gate-store/src/index.ts';

const hooks = vi.hoisted(() => ({
  optionsByPolicy: new WeakMap(),
  runInNewEnforcement: undefined,
}));

vi.mock('../packages/gate-enforcement/src/options.ts', async (importOriginal) => {
  const original = await importOriginal();
  const resolveStore = (monitor, options) => {
    hooks.optionsByPolicy.set(monitor.policy, options);
    return original.resolveStore(monitor, options);
  };
  return { ...original, resolveStore };
});
vi.mock('../packages/gate-enforcement/src/engine/authorize-call.ts', async (importOriginal) => {
  const original = await importOriginal();
  const authorizeCall = (...args) => hooks.runInNewEnforcement(original.authorizeCall, ...args);
  return { ...original, authorizeCall };
});
vi.mock('../packages/gate-enforcement/src/engine/complete-call.ts', async (importOriginal) => {
  const original = await importOriginal();
  const completeCall = (...args) => hooks.runInNewEnforcement(original.completeCall, ...args);
  return { ...original, completeCall };
});

// A wrapped agent's run keeps its journal in memory. Here it is stored, as that of `gate serve` is.
vi.mock('../packages/gate-enforcement/src/state/open-session.ts', async (importOriginal) => {
  const original = await importOriginal();
  return { ...original, createLocalSession: original.createStoredSession };
});

const mutexes = new WeakMap();
let enforcementCount = 0;

/** The adapter's own session only sends what it has read, and reads back what the operation stored. */
hooks.runInNewEnforcement = function* (operation, session, ...args) {
  const { policy, store, closeSignal } = session.services;
  // One operation of a run at a time, so that parallel handlers start in the order of their calls.
  using _turn = yield* awaitWithDeadline(mutexes.getOrInsert(session, new Mutex()).acquire());
  yield* session.loadState();
  yield* session.flushChanges();

  const options = { ...hooks.optionsByPolicy.get(policy), store };
  const enforcement = new ToolEnforcement(new GateMonitor(policy, options), policy, options);
  const services = { ...enforcement.run.session.services, closeSignal };
  const stored = yield* openSession(services, session.id);
  enforcementCount++;
  yield* stored.loadState();
  const result = yield* operation(stored, ...args);

  using _lock = yield* session.acquireWriteLock();
  yield* session.refreshState(createDeadline(services) + 10_000);
  return result;
};

const directory = mkdtempSync(join(tmpdir(), 'gate-stateless-'));
let storeCount = 0;
const createStore = () => openStore(join(directory, `${storeCount++}.db`));

afterAll(() => {
  rmSync(directory, { recursive: true });
  expect(enforcementCount).toBeGreaterThan(storeCount);
});

describe.each([
  ['a minimal adapter', createDriver()],
  ['the OpenAI Agents adapter', { ...openaiDriver, without: ['streams'] }],
])('%s', (_name, driver) => testAdapter(driver, { describe, it }, createStore));
