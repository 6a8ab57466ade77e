import { AdapterError } from '@guarded-agents/gate-core';
import { expect, test, vi } from 'vitest';
import manifest from 'vitest/package.json' with { type: 'json' };
import { PatchRegistry, type MethodInterceptor } from './patch-registry.ts';

const registry = new PatchRegistry('vitest', import.meta.url);
const createTarget = () => ({
  echo(...args: unknown[]): unknown {
    return { self: this, args };
  },
});
const createInterceptor = () =>
  vi.fn<MethodInterceptor<object, unknown[]>>((_self, _args, proceed) => proceed());

test('forwards the receiver and every argument', () => {
  const target = createTarget();
  registry.patchMethod(target, 'echo', createInterceptor());
  expect(target.echo(1, 2, 3)).toEqual({ self: target, args: [1, 2, 3] });
});

test('forwards the remaining arguments when the interceptor replaces the first ones', () => {
  const target = createTarget();
  const receiver = { name: 'other' };
  registry.patchMethod(target, 'echo', (_self, _args, proceed) => proceed(['a'], receiver));
  expect(target.echo(1, 2, 3)).toEqual({ self: receiver, args: ['a', 2, 3] });
});

test('patches a method once across registries of one package', () => {
  const target = createTarget();
  const interceptor = createInterceptor();
  registry.patchMethod(target, 'echo', interceptor);
  new PatchRegistry('vitest', import.meta.url).patchMethod(target, 'echo', interceptor);
  registry.patchMethod(target, 'echo', interceptor, { reapply: true });
  target.echo();
  expect(interceptor).toHaveBeenCalledOnce();
});

test.each([
  [true, 1],
  [false, 0],
])('with reapply: %s, intercepts a replaced method %i times', (reapply, expectedCount) => {
  const target = createTarget();
  const interceptor = createInterceptor();
  registry.patchMethod(target, 'echo', interceptor);
  target.echo = () => 'replaced';
  registry.patchMethod(target, 'echo', interceptor, { reapply });
  expect(target.echo()).toBe('replaced');
  expect(interceptor).toHaveBeenCalledTimes(expectedCount);
});

test('names the installed version when a method is missing', () => {
  expect(() => registry.patchMethod(new Map(), 'echo', createInterceptor())).toThrow(
    `GATE does not support vitest ${manifest.version}: expected Map.echo to be a function.`,
  );
});

test('fails closed when the package cannot be resolved', () => {
  const bundled = new PatchRegistry('not-installed', import.meta.url);
  expect(() => bundled.assertMethods(undefined, 'Agent', ['run'])).toThrow(
    'not-installed (unknown version): expected Agent.run to be a function',
  );
});

test('throws for a frozen target', () => {
  const target = Object.freeze(createTarget());
  expect(() => registry.patchMethod(target, 'echo', createInterceptor())).toThrow(AdapterError);
});
