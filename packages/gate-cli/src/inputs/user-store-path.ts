import { homedir } from 'node:os';
import { join } from 'node:path';

/** The default for a command that a client starts, in a directory that its tools may write to. */
export function getUserStorePath(fileName: string): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'gate', fileName);
}
