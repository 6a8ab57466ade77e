import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ConfigError, type GateConfig } from '@guarded-agents/gate-core';
import { emitWarning } from '../warning.ts';
import { parsePolicyFile, readPolicyText, type LoadOptions } from './load-policy.ts';

const POLL_INTERVAL_MS = 250;
// A file that is written in place may be a valid policy that lacks its last rules.
const STABLE_READ_COUNT = 5;

export interface WatchPolicyOptions extends LoadOptions {
  /** Called after a changed file is applied. */
  readonly onReload?: () => void;
  /** Called once for each version of the file that is rejected. By default it emits a warning. */
  readonly onError?: (error: Error) => void;
}

/**
 * Applies a policy file whenever it changes, once it has stayed the same for one second. A file that
 * is missing or not valid leaves the policy in force. The watch does not keep the process alive.
 *
 * @param path - The file, in YAML or JSON. Its content is polled, so it may be replaced or be a link.
 * @param target - A wrapped agent, a proxy or an enforcement.
 * @param options - The policy's plug-ins, and callbacks.
 * @returns A function that ends the watch.
 */
export function watchPolicy(
  path: string | URL,
  target: { setPolicy(config: GateConfig): boolean },
  options: WatchPolicyOptions = {},
): () => void {
  const file = typeof path === 'string' ? path : fileURLToPath(path);
  const { onReload, onError = warnOfRejection } = options;
  let isWatching = true;
  let appliedText = '';

  const applyContent = async (content: string | Error): Promise<void> => {
    try {
      if (content instanceof Error) throw content;
      if (isTruncated(content, appliedText)) {
        const message = 'The file ends in the middle of a line. Expected a final line break.';
        throw new ConfigError([{ file, path: [], message }]);
      }
      const { config, locate } = await parsePolicyFile(file, content, options);
      try {
        if (isWatching && target.setPolicy(config)) onReload?.();
        appliedText = content;
      } catch (error) {
        if (!(error instanceof ConfigError)) throw error;
        throw new ConfigError(
          error.faults.map((issue) => ({ ...locate(issue.path), ...issue, file })),
        );
      }
    } catch (error) {
      if (isWatching) onError(error as Error);
    }
  };
  const pollFile = async (): Promise<void> => {
    const { stat } = await import('node:fs/promises');
    // Reading a pipe again would consume another reader's input.
    if ((await stat(file).catch(() => undefined))?.isFile() === false) return;
    let previous: string | undefined;
    let readCount = 0;
    for (; isWatching; await sleep(POLL_INTERVAL_MS, undefined, { ref: false })) {
      const content = await readPolicyText(file).catch((error: Error) => error);
      readCount = String(content) === previous ? readCount + 1 : 1;
      previous = String(content);
      if (readCount === STABLE_READ_COUNT) await applyContent(content);
    }
  };
  void pollFile();
  return () => void (isWatching = false);
}

/** A file that had no final line break may go on without one, and so may JSON, which ends with `}`. */
function isTruncated(content: string, appliedText: string): boolean {
  if (/(^|[\n}])$/.test(content) || content === appliedText.trimEnd()) return false;
  return appliedText.endsWith('\n') || appliedText.startsWith(content);
}

function warnOfRejection(error: Error): void {
  emitWarning(`The policy file was not applied. ${error.message}`);
}
