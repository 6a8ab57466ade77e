import { AsyncLocalStorage } from 'node:async_hooks';
import { isPromise } from '@guarded-agents/gate-core/internal';
import type { AdmittedCall } from '../adapter/admitted-call.ts';
import { getSharedGlobal } from '../shared-global.ts';
import type { Run } from './run.ts';

/** Where the running code is: in which run, and in which call's handler. */
export interface Scope {
  readonly run: Run;
  readonly call?: AdmittedCall;
  /** The scope of another run that this one was started in. */
  readonly outer?: Scope;
}

const scopes = getSharedGlobal('scopes/1', () => new AsyncLocalStorage<Scope>());

/** Runs `work` in a scope. A lazy promise that it returns starts in there too, and comes back as a real one. */
export function runInScope<T>(scope: Scope, work: () => T): T {
  return scopes.run(scope, startEagerly, work) as T;
}

function startEagerly(work: () => unknown): unknown {
  const result = work();
  return isPromise(result) ? Promise.resolve(result) : result;
}

/** The innermost run of any wrapped agent, and the call whose handler is running in it. */
export function getCurrentScope(): Scope | undefined {
  return scopes.getStore();
}

export function findScope(matches: (run: Run) => boolean): Scope | undefined {
  let scope = scopes.getStore();
  while (scope && !matches(scope.run)) scope = scope.outer;
  return scope;
}
