import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';

const CLI_PATH = join(import.meta.dirname, '../../node_modules/.bin/langgraphjs');

/**
 * Starts `langgraphjs dev` on a free loopback port, with telemetry, tracing and the browser off.
 *
 * @param directory - Receives `langgraph.json` and the server's data.
 * @param modulePath - A module that exports each of `graphNames`, and `auth`.
 */
export async function startDevServer(directory: string, modulePath: string, graphNames: string[]) {
  const source = relative(directory, modulePath);
  const graphs = Object.fromEntries(graphNames.map((name) => [name, `${source}:${name}`]));
  const auth = { path: `${source}:auth`, disable_studio_auth: true };
  writeFileSync(join(directory, 'langgraph.json'), JSON.stringify({ graphs, auth }));

  const args = ['dev', '--no-browser', '--no-reload', '--host', '127.0.0.1', '--port', '0'];
  const child = spawn(CLI_PATH, args, {
    cwd: directory,
    // The CLI starts two more processes, so they are stopped as a process group.
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...process.env,
      NODE_OPTIONS: '--conditions=gate-source',
      LANGGRAPH_CLI_NO_ANALYTICS: '1',
      LANGSMITH_TRACING: 'false',
      LANGCHAIN_TRACING_V2: 'false',
      NO_COLOR: '1',
    },
  });
  const closed = once(child, 'close');
  function killGroup(): void {
    if (child.pid !== undefined && child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
  }
  process.once('exit', killGroup);
  async function stop(): Promise<void> {
    process.off('exit', killGroup);
    killGroup();
    await closed;
  }

  let output = '';
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const rejectStart = () => reject(new Error(`langgraphjs dev did not start:\n${output}`));
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk: Buffer) => {
      output += chunk.toString();
      const address = /Server running at (127\.0\.0\.1:\d+)/.exec(output)?.[1];
      if (address) resolve(`http://${address}`);
    });
  }
  void closed.then(rejectStart, reject);
  // The CLI keeps running if the server fails to load a graph.
  const timer = setTimeout(rejectStart, 55_000);
  try {
    return { apiUrl: await promise, stop };
  } catch (error) {
    await stop();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
