import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startOAuthServer } from '../../../../gate-adapter-mcp/src/test-support/oauth-server.ts';
import { connectClient, GATE, getResultText, waitUntil } from '../../test-support/mcp-client.ts';
import { createProject } from '../../test-support/run-gate.ts';

it('signs in, serves a 2026-07-28 client with the stored token, and signs out', async () => {
  const provider = await startOAuthServer();
  const project = createProject({
    'policy.json': {
      agentProfile: { agentId: 'desk', allowedTools: ['remote/read'] },
      tools: { 'remote/read': { effect: 'read' } },
    },
    'servers.json': { mcpServers: { remote: { url: provider.url } } },
  });
  const login = project.start('login', provider.url);
  await waitUntil(() => expect(login.printed.stderr).toMatch(/open \S+\n/));
  await fetch(/open (\S+)/.exec(login.printed.stderr)[1]);
  expect((await login.done).status).toBe(0);

  const { call } = await connectClient(
    project,
    [...GATE, 'mcp', '--policy', 'policy.json', '--config', 'servers.json'],
    { options: { versionNegotiation: { mode: { pin: '2026-07-28' } } } },
  );
  expect(getResultText(await call('remote__read'))).toBe('call 1');

  expect((await project.gate('logout', provider.url)).status).toBe(0);
  expect(readdirSync(project.path('state/gate/oauth'))).toEqual([]);
  expect(getResultText(await call('remote__read'))).toMatch(/gate login/);
  expect(provider.callCount).toBe(1);
});
