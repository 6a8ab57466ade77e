import { randomUUID } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { computeFingerprint } from '@guarded-agents/gate-core/internal';
import type { HolderState, Presence } from './database.ts';

/** Probes a holder by its process id. A holder on another machine is left to its lease. */
export class ProcessPresence implements Presence {
  readonly #machine = getPidNamespaceId();
  readonly holder = `${randomUUID()} ${this.#machine} ${process.pid} ${readStartTime(process.pid)}`;

  registerHolder(): void {}

  probeHolder(holder: string): HolderState {
    const [, machine, pid, startTime] = holder.split(' ');
    if (machine !== this.#machine) return 'unknown';
    if (!isRunning(Number(pid))) return 'dead';
    // A later process may have the same id, as in a restarted container.
    const currentStartTime = readStartTime(Number(pid));
    if (!startTime || !currentStartTime) return 'unknown';
    return currentStartTime === startTime ? 'alive' : 'dead';
  }
}

/** Equal for processes that see the same process ids. */
function getPidNamespaceId(): string {
  if (process.platform !== 'linux') return computeFingerprint(hostname());
  try {
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
    return computeFingerprint([hostname(), boot, readlinkSync('/proc/self/ns/pid')]);
  } catch {
    return randomUUID();
  }
}

/** Field 22 of Linux's /proc/PID/stat, or the empty string where that cannot be read. */
function readStartTime(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ')[19] ?? '';
  } catch {
    return '';
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
