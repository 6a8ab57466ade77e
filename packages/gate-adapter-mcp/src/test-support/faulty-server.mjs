// An MCP server that misbehaves on request: by its mode at the start, or by the tool that is called.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const mode = process.argv[2];
const TOOLS = ['work', 'die', 'hang', 'babble', 'garble', 'flood', 'pids', 'variable'];
const pids = [process.pid];
const STUBBORN = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 120_000)";

if (mode === 'crash') process.exit(3);
if (mode === 'banner') console.log('Usage: server [options]');
if (mode === 'stubborn') {
  process.on('SIGTERM', () => {});
  setTimeout(() => {}, 120_000);
  pids.push(spawn(process.execPath, ['-e', STUBBORN], { stdio: 'inherit' }).pid);
}

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || mode === 'mute' || mode === 'banner') return;
  if (method === 'initialize') {
    const protocolVersion = mode === 'future' ? '2099-01-01' : params.protocolVersion;
    const serverInfo = { name: 'faulty', version: '1' };
    return send({ id, result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
  }
  if (method === 'tools/list') {
    const tools = TOOLS.map((name) => ({ name, inputSchema: { type: 'object' } }));
    if (mode === 'endless') return send({ id, result: { tools: [], nextCursor: 'more' } });
    return (
      mode === 'no-list' || send({ id, result: { tools: mode === 'bad-list' ? [null] : tools } })
    );
  }
  const say = (text) => send({ id, result: { content: [{ type: 'text', text }] } });
  switch (params.name) {
    case 'die':
      return process.exit(7);
    case 'hang':
      return undefined;
    case 'babble':
      process.stdout.write('\u001B[31mdebug\r\n{"level":"info"}\n\n');
      return say('done');
    case 'garble':
      return send({ id, result: 'done' });
    case 'flood':
      return process.stdout.on('error', () => {}).write('x'.repeat(65 * 1024 * 1024));
    case 'echo':
      return console.log(
        `{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":{"id":1234567890123456789,"args":${/"arguments":(\{.*?\})/.exec(line)[1]}}}}`,
      );
    case 'pids':
      return say(JSON.stringify(pids));
    case 'variable':
      return say(process.env[params.arguments.name] ?? 'unset');
    default:
      return say('done');
  }
});
