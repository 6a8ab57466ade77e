import { ConfigError, type ApprovalRequest, type RunIdentity } from '@guarded-agents/gate-core';
import { toPrintable } from '@guarded-agents/gate-core/internal';
import type { EnforcementOptions } from '@guarded-agents/gate-enforcement';

/** An enforcement's options, and the proxy's own. */
export interface ProxyOptions extends EnforcementOptions {
  /** Whose connections these are, for barriers per user, `notRequester` and the log. */
  readonly userId?: string;
  /** Each run's `context`, for the policy's `rules`. */
  readonly context?: RunIdentity['context'];
  /** A run, with its budgets, ends after this long without a call. 300 by default. */
  readonly idleSeconds?: number;
  /** How long a server has to start, and to answer a list. 25 by default. */
  readonly startSeconds?: number;
  /** How long a call may go without an answer or progress. 600 by default. */
  readonly callSeconds?: number;
  /** The command that approves a request, to show to approvers. */
  readonly approveCommand?: (request: ApprovalRequest) => string;
  /** Takes each line for the operator. By default they go to standard error. */
  readonly log?: (line: string) => void;
}

// The official clients give up on a request after 60 s, and some on a server's start after 30 s.
const DEFAULT_SECONDS = { idleSeconds: 300, startSeconds: 25, callSeconds: 600 };
// A longer timer would fire at once.
const MAX_SECONDS = 2_000_000;

export type Settings = Readonly<typeof DEFAULT_SECONDS> &
  Pick<ProxyOptions, 'userId' | 'context' | 'approveCommand'> & {
    readonly log: (line: string) => void;
    /** The rest, which the enforcement checks. */
    readonly shared: EnforcementOptions;
  };

export function resolveSettings({
  userId,
  context,
  idleSeconds = DEFAULT_SECONDS.idleSeconds,
  startSeconds = DEFAULT_SECONDS.startSeconds,
  callSeconds = DEFAULT_SECONDS.callSeconds,
  approveCommand,
  log = (line) => void process.stderr.write(`gate: ${line}\n`),
  ...shared
}: ProxyOptions): Settings {
  const seconds = { idleSeconds, startSeconds, callSeconds };
  const issues = Object.entries(seconds)
    .filter(([, value]) => !(typeof value === 'number' && value > 0 && value <= MAX_SECONDS))
    .map(([key, value]) => ({
      path: ['options', key],
      message: `Expected a number of seconds above 0 and at most ${MAX_SECONDS}; received ${String(value)}.`,
    }));
  if (issues.length > 0) throw new ConfigError(issues);
  return {
    ...seconds,
    userId,
    context,
    approveCommand,
    log: (line) => log(toPrintable(line)),
    shared,
  };
}
