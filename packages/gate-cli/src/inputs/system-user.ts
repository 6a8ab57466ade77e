import { userInfo } from 'node:os';
import { UsageError } from '../program/usage-error.ts';

/** A container's user may have no name. */
export function findSystemUser(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    return undefined;
  }
}

/** Returns the default approver or operator id. */
export function getSystemUser(): string {
  const userName = findSystemUser();
  if (userName !== undefined) return userName;
  throw new UsageError('This process has no user name. Pass one with --as ID.');
}
