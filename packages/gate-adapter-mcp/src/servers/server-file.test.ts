import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, sep } from 'node:path';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { ConfigError, loadServers, McpProxy } from '../index.ts';
import { ALLOW_ALL } from '../test-support/test-proxy.ts';

const directory = mkdtempSync(join(tmpdir(), 'gate-mcp-'));
const file = join(directory, 'mcp.json');
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function load(content, log = () => {}) {
  writeFileSync(
    file,
    typeof content === 'string' ? content : JSON.stringify({ mcpServers: content }),
  );
  return loadServers(file, { log });
}

it('reads a file as editors save it, with variables filled in', async () => {
  vi.stubEnv('KEY', '$&k');
  const text = `\uFEFF{\r\n// Mine\r\n"servers": {
    "files": { "type": "stdio", "command": "serve", "args": ["\${UNSET_ROOT:-/srv}", "$KEY"], "env": { "KEY": "\${env:KEY}" } },
    "web": { "httpUrl": "http://127.0.0.1/mcp", "headers": { "Authorization": "Bearer \${KEY}" }, },
  } }`;
  expect((await load(text)).mcpServers).toEqual({
    files: { command: 'serve', args: ['/srv', '$&k'], env: { KEY: '$&k' } },
    web: { url: 'http://127.0.0.1/mcp', headers: { Authorization: 'Bearer $&k' } },
  });
});

it.each(['.vscode', '.cursor', ''])('expands workspace variables in "%s"', async (subdirectory) => {
  const path = join(directory, subdirectory, 'servers.json');
  mkdirSync(join(directory, subdirectory), { recursive: true });
  const servers = {
    files: { command: 'a', args: ['${workspaceFolder}${/}src', '${workspaceFolderBasename}'] },
    gate: {
      command: 'gate',
      args: ['mcp', '--config', `\${workspaceFolder}/${subdirectory}/servers.json`],
    },
  };
  writeFileSync(path, JSON.stringify({ servers }));
  expect((await loadServers(path)).mcpServers).toEqual({
    files: { command: 'a', args: [`${directory}${sep}src`, basename(directory)] },
  });
});

it('reads UTF-16 with a byte-order mark', async () => {
  writeFileSync(file, '\uFEFF{"servers":{"é":{"command":"a"}}}', 'utf16le');
  expect((await loadServers(file)).mcpServers).toEqual({ é: { command: 'a' } });
});

it('leaves out disabled servers and the proxy itself, and names the keys that it does not apply', async () => {
  const log = [];
  const entries = {
    off: { command: 'a', disabled: true },
    gate: { command: 'gate', args: ['mcp', '--config', file] },
    again: { command: 'gate', args: ['mcp', `--config=${file}`] },
    files: { command: 'b', disabledTools: ['erase'] },
  };
  expect((await load(entries, (line) => log.push(line))).mcpServers).toEqual({
    files: { command: 'b' },
  });
  expect(log).toEqual([`${file}: GATE does not apply disabledTools of "files".`]);
});

it.each([
  ['{\n "mcpServers": { "a": }}', /mcp\.json:2:23: This is not JSON/],
  ['[]', /Expected an object under "mcpServers"/],
  [{}, /There is no server/],
  [{ a: { comand: 'x' } }, /mcpServers\.a: A server needs a "command" or a "url"/],
  [{ a: { command: 'x', args: 'y' } }, /mcp\.json: mcpServers\.a\.args: .*array/],
  [{ a: { command: '${UNSET_NAME}' } }, /UNSET_NAME is not set/],
  [{ a: { command: '${input:key}' } }, /Only the client can ask/],
  [{ a: { url: 'file:///srv' } }, /a\.url: Expected an http/],
  [{ a: { url: 'http://127.0.0.1', headers: { a: 'b\nc' } } }, /a\.headers/],
  [{ a: { type: 'sse', url: 'http://127.0.0.1' } }, /Streamable HTTP/],
  [{ 'a/b': { command: 'x' } }, /without "\/"/],
  [{ a_b: { command: 'x' }, 'a b': { command: 'x' } }, /same prefix as those of "a_b"/],
])('refuses %j', async (content, why) => {
  await expect(load(content)).rejects.toThrow(why);
});

it.each([{ idleSeconds: 0 }, { callSeconds: Infinity }, { startSeconds: '5' }, { idle: 5 }])(
  'refuses the option %o',
  (options) => {
    expect(() => new McpProxy({ command: 'x' }, ALLOW_ALL, options)).toThrow(ConfigError);
  },
);
