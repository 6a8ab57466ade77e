import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { MAIN } from './demo-process.ts';

/** Starts `--chat` in a process group of its own, which includes its console. */
export async function startChatDemo(directory, port = '0') {
  const args = ['--conditions=gate-source', MAIN, '--chat', '--port', port, '--data', directory];
  const child = spawn(process.execPath, args, {
    env: {
      NO_COLOR: '1',
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      XDG_STATE_HOME: directory,
    },
    detached: true,
  });
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (errors += text));
  const closed = once(child, 'close');
  const stopDemo = async (signal) => {
    if (child.exitCode === null && child.signalCode === null)
      process.kill(-Number(child.pid), signal);
    const [status] = await closed;
    return { status, errors };
  };
  onTestFinished(() => stopDemo('SIGKILL'));
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return (setImmediate(() => child.stdout.resume()), { url, stopDemo });
  }
  throw new Error(`The demo exited before it printed its URL: ${errors}`);
}
