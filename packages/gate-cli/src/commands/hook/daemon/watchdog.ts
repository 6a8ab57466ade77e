import { Worker } from 'node:worker_threads';

const HEARTBEAT_INTERVAL_MS = 1000;

const WATCHDOG_SOURCE = `
const { parentPort, workerData: delayMs } = require('node:worker_threads');
const timer = setTimeout(() => process.kill(process.pid, 'SIGKILL'), delayMs);
parentPort.on('message', () => timer.refresh());`;

/** Kills this process if its event loop is blocked for `timeoutMs`, since no timer of its own would fire. */
export function startWatchdog(timeoutMs: number): void {
  const workerData = timeoutMs + 2 * HEARTBEAT_INTERVAL_MS;
  const worker = new Worker(WATCHDOG_SOURCE, { eval: true, workerData, execArgv: [] });
  worker.unref();
  setInterval(() => worker.postMessage(null), HEARTBEAT_INTERVAL_MS).unref();
}
