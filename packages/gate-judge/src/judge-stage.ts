import {
  recall,
  remember,
  type Escalation,
  type Memory,
  type Stage,
  type StageContext,
} from '@guarded-agents/gate-core';
import type { ToolEntries } from '@guarded-agents/gate-core/internal';
import { createRequest } from './request.ts';
import {
  DEFAULT_MAX_CALLS_PER_RUN,
  DEFAULT_TIMEOUT_SECONDS,
  isJudgedTool,
  type JudgeSettings,
} from './settings.ts';
import { createFailureVerdict, type VerdictSource } from './verdict-source.ts';

const CLEARABLE_RULES = ['target', 'link', 'wording'];
// The pending call is never truncated, since the judge would clear text that it has not read.
const MAX_PROMPT_LENGTH = 40_000;

interface RunReviews {
  readonly requestDigests: string[];
  /** By the index of a call, the first author in its result whose text supplied a suspect value. */
  readonly authorDigests: Record<number, string>;
}

type ReviewFact = { requestDigest: string } | { callIndex: number; authorDigest: string };

/** What a run has submitted for review. It is stored, so that both limits hold across processes. */
const runReviews: Memory<RunReviews, ReviewFact> = {
  stage: 'judge',
  scope: 'run',
  version: 1,
  create: () => ({ requestDigests: [], authorDigests: {} }),
  apply({ requestDigests, authorDigests }, fact) {
    if ('requestDigest' in fact) requestDigests.push(fact.requestDigest);
    else authorDigests[fact.callIndex] ??= fact.authorDigest;
  },
};

/** Creates the stage that reviews `flow`'s escalations. It has no check of its own. */
export function createJudgeStage(
  { tools }: StageContext,
  settings: JudgeSettings,
  source: VerdictSource,
): Stage {
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, maxCallsPerRun = DEFAULT_MAX_CALLS_PER_RUN } =
    settings;
  return {
    name: 'judge',
    memories: [runReviews],
    forTool: () => undefined,
    async reviewEscalation(escalation) {
      const { action, state, applyFact } = escalation;
      if (!isJudgedTool(settings, action.toolName) || !isClearable(escalation, tools))
        return undefined;
      const request = createRequest(escalation, tools);
      if (!request) return undefined;
      if (request.prompt.length > MAX_PROMPT_LENGTH) {
        return createFailureVerdict(
          `The request has ${request.prompt.length} characters; expected at most ${MAX_PROMPT_LENGTH}.`,
        );
      }
      if (!claimAuthors(escalation)) {
        return createFailureVerdict(
          'The run has already taken a value from the text of another author in the same result.',
        );
      }
      const { requestDigests } = recall(runReviews, state);
      if (!requestDigests.includes(request.digest)) {
        if (requestDigests.length >= maxCallsPerRun)
          return createFailureVerdict(`The run reached judge.maxCallsPerRun (${maxCallsPerRun}).`);
        applyFact(remember(runReviews, { requestDigest: request.digest }));
      }
      return source.getVerdict(request, state.tenantId, timeoutSeconds);
    },
  };
}

function isClearable({ action, findings }: Escalation, tools: ToolEntries): boolean {
  const { toolName, notes } = action;
  return (
    findings.every(({ stage, rule }) => stage === 'flow' && CLEARABLE_RULES.includes(rule)) &&
    // The `destroy` rule leaves a target with no trusted source to the `target` rule.
    (notes?.effect ?? tools.value(toolName, 'effect')) !== 'destroy' &&
    // One model does not replace several approvers.
    tools.all(toolName).every(({ approvers }) => (approvers?.quorum ?? 1) === 1)
  );
}

/**
 * The judge is told which call returned a value, but a result such as an inbox has many authors, and
 * it cannot tell which one the user meant. A run is therefore limited to the text of one author in
 * each result.
 *
 * @returns `false` if a suspect value is in the text of a second author.
 */
function claimAuthors({ findings, state, applyFact }: Escalation): boolean {
  return findings.every(({ provenance }) => {
    const { callIndex, authorDigest } = provenance ?? {};
    if (callIndex === undefined || authorDigest === undefined) return true;
    const claimedDigest = recall(runReviews, state).authorDigests[callIndex];
    if (claimedDigest === undefined) applyFact(remember(runReviews, { callIndex, authorDigest }));
    return (claimedDigest ?? authorDigest) === authorDigest;
  });
}
