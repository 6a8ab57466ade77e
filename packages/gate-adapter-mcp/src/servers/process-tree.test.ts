import { expect, it, vi } from 'vitest';
import { createFaultyServer, createTestProxy, getResultText } from '../test-support/test-proxy.ts';

vi.mock('node:child_process', async (original) => {
  const real = await original<typeof import('node:child_process')>();
  const spawn = (command, args, options) =>
    real.spawn(command === '/bin/sh' ? '/no/shell' : command, args, options);
  return { ...real, spawn };
});

it('stops a stubborn server on a machine with no shell', async () => {
  const { proxy, connect } = createTestProxy(createFaultyServer('stubborn'));
  const [pid] = JSON.parse(getResultText(await (await connect()).call('pids')));
  await proxy.terminate();
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});
