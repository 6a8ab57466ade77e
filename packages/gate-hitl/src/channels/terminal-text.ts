import type { ApprovalRequest, Finding } from '@guarded-agents/gate-core';
import { toPrintable } from '@guarded-agents/gate-core/internal';
import { quorumProgress, type QuorumProgress } from '../approver-rules.ts';
import { formatJudgeVerdict } from './judge-text.ts';

const LABEL_WIDTH = 11;
const MIN_TEXT_WIDTH = 20;

/**
 * A request as a box. Each of its lines starts with a border and is broken before the terminal
 * would wrap it, so no text in it can pass for a label or for the prompt.
 *
 * @param request The request to format.
 * @param columns The terminal width.
 */
export function requestText(request: ApprovalRequest, columns = 80): string {
  const width = Math.max(MIN_TEXT_WIDTH, columns - LABEL_WIDTH - 3);
  const formatRow = (label: string, lines: readonly (string | undefined)[]): string[] =>
    lines
      .flatMap((line) => (line ? wrapText(toPrintable(line), width) : []))
      .map((line, index) => `│ ${(index === 0 ? label : '').padEnd(LABEL_WIDTH)}${line}`);
  const { agentId, userId, tenantId } = request;
  return [
    '┌ A call needs approval',
    ...formatRow('Request', [request.id]),
    ...formatRow('Agent', [`${agentId}${userId ? `, for ${userId}` : ''} (tenant ${tenantId})`]),
    ...formatRow('Asked to', [request.intent]),
    ...formatRow('Tool', [request.toolName]),
    ...formatRow('Arguments', JSON.stringify(request.toolArgs, undefined, 2).split('\n')),
    ...formatRow(
      'Original',
      JSON.stringify(request.originalToolArgs, undefined, 2)?.split('\n') ?? [],
    ),
    ...formatRow('Why', request.findings.flatMap(formatFinding)),
    ...formatRow('Judge', formatJudgeVerdict(request)),
    ...formatRow('Approvers', quorumProgress(request).map(formatRule)),
    ...formatRow('Expires', [new Date(request.expiresAt).toISOString()]),
    '└',
  ].join('\n');
}

function formatFinding({ stage, reason, evidence }: Finding): (string | undefined)[] {
  return [`${reason} (${stage})`, evidence?.excerpt && `Seen in: ${evidence.excerpt}`];
}

function formatRule({ ids, quorum, notRequester }: QuorumProgress): string {
  const label = ids
    ? `${quorum} of ${ids.join(', ')}`
    : quorum > 1
      ? `any ${quorum} approvers`
      : 'anyone';
  return notRequester ? `${label}, but not the run's own user` : label;
}

/** Breaks after a space where there is one, and drops no character. */
function wrapText(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  let used = 0;
  for (const word of text.split(/(?<= )/)) {
    const size = countCells(word);
    for (const chunk of size > width ? word : [word]) {
      if (used + countCells(chunk) > width) {
        lines.push(line);
        line = '';
        used = 0;
      }
      line += chunk;
      used += countCells(chunk);
    }
  }
  return [...lines, line];
}

/** At least the cells that text takes: beyond Cyrillic, a character may be two wide. */
function countCells(text: string): number {
  return text.length + (text.match(/[\u0530-\ud7ff\ue000-\uffff]/g)?.length ?? 0);
}
