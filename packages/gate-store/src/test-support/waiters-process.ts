// Runs many calls that await approval concurrently, closes nothing, and prints their outcomes.
import { createHook } from 'node:async_hooks';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { openStore } from '../index.ts';
import { createTestAgent } from './test-agent.ts';

const [url = '', directory = '', count] = process.argv.slice(2);

// Unlike `getActiveResourcesInfo`, this also sees the timers that keep no process alive.
const timers = new Set<number>();
createHook({
  init(id, type) {
    if (type === 'Timeout') timers.add(id);
  },
  destroy: (id) => void timers.delete(id),
}).enable();

const store = await openStore(url);
let subscriptions = 0;
const watchRequests = store.watchRequests.bind(store);
store.watchRequests = (listener) => {
  const stop = watchRequests(listener);
  subscriptions++;
  return () => {
    subscriptions--;
    stop();
  };
};

const agent = createTestAgent(store, directory, { onEscalate: 'wait' });
const calls = await Promise.allSettled(
  Array.from({ length: Number(count) }, (_, index) => agent.call('refund', String(index))),
);
const refusals = calls.flatMap((call) =>
  call.status === 'rejected' ? call.reason.result.rule : [],
);
await agent.audit.checkpoint();
await yieldToEventLoop();
const left = { subscriptions, timers: timers.size, listeners: process.listenerCount('beforeExit') };
console.log(JSON.stringify({ refusals, ...left }));
