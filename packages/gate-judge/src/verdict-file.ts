import { appendFile, readFile } from 'node:fs/promises';
import { z } from 'zod';
import { answerSchema, type StoredVerdict } from './model.ts';
import type { JudgeRequest } from './request.ts';

/** Keeps verdicts beyond the process. A stored verdict is used in place of the model. */
export interface VerdictStore {
  getVerdict(request: JudgeRequest): StoredVerdict | undefined;
  saveVerdict(request: JudgeRequest, verdict: StoredVerdict): Promise<void>;
}

const lineSchema = z.object({
  ...answerSchema.shape,
  digest: z.string().min(1),
  model: z.string().min(1),
});

/**
 * Opens a JSON Lines file of verdicts, keyed by request digest. It holds no request.
 *
 * @param path - The file. It is created when the first verdict is saved.
 * @throws TypeError if a line is not a verdict.
 */
export async function openVerdictFile(path: string): Promise<VerdictStore> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  });
  // Only UTF-8 is read, since new verdicts are appended in it. The decoder drops a byte-order mark.
  const text = new TextDecoder().decode(bytes);
  const verdicts = new Map<string, StoredVerdict>();
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    try {
      const { digest, ...verdict } = lineSchema.parse(JSON.parse(line));
      verdicts.set(digest, verdict);
    } catch (cause) {
      const detail =
        cause instanceof z.ZodError
          ? cause.issues.map((issue) => [...issue.path, issue.message].join(': ')).join('; ')
          : 'Expected one JSON object on each line, in UTF-8';
      throw new TypeError(`Line ${index + 1} of ${path} is not a verdict. ${detail}.`, { cause });
    }
  }
  let separator = text === '' || text.endsWith('\n') ? '' : '\n';
  return {
    getVerdict: ({ digest }) => verdicts.get(digest),
    async saveVerdict({ digest }, verdict) {
      const line = `${separator}${JSON.stringify({ digest, ...verdict })}\n`;
      separator = '';
      verdicts.set(digest, verdict);
      await appendFile(path, line, { mode: 0o600 });
    },
  };
}
