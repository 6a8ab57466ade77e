import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { createAdaptorServer } from '@hono/node-server';
import { expect, it, onTestFinished, vi } from 'vitest';

it('answers once in a host whose hono server has replaced the global Response', async () => {
  createAdaptorServer({ fetch: () => new Response() });
  const { serveEngine } = await import('./index.ts');
  const policy = { agentProfile: { agentId: 'support', allowedTools: [] } };
  const enforcement = new ToolEnforcement(new GateMonitor(policy), policy);
  const server = await serveEngine(enforcement, { token: 'a-token-for-tests' });
  onTestFinished(() => server.close());
  const logError = vi.spyOn(console, 'error');
  for (const method of ['GET', 'HEAD'])
    expect((await fetch(`${server.url}/health`, { method })).status).toBe(200);
  expect(logError).not.toHaveBeenCalled();
});
