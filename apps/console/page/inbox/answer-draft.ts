import type { GrantScope, JsonObject } from '@guarded-agents/gate-core';
import { useReducer } from 'preact/hooks';
import type { RequestView } from '../../src/api.ts';

export interface AnswerDraft {
  readonly note: string;
  readonly remember?: GrantScope;
  readonly edit?: {
    readonly text: string;
    /** The parsed `text`, once its difference is displayed. */
    readonly toolArgs?: JsonObject;
    /** The request's `editCount` when that difference was computed. */
    readonly editCount?: number;
  };
}

export interface DraftProps {
  readonly draft: AnswerDraft;
  readonly onDraftChange: (change: Partial<AnswerDraft>) => void;
}

export const EMPTY_DRAFT: AnswerDraft = { note: '', remember: undefined, edit: undefined };

/** By approver and request. They outlive navigation and a new sign-in, and never reach the disk. */
const drafts = new Map<string, AnswerDraft>();

export function useDrafts(approverId: string): {
  getDraft: (requestId: string, request?: RequestView) => AnswerDraft;
  updateDraft: (requestId: string, change: Partial<AnswerDraft>) => void;
} {
  const [, forceRender] = useReducer<number, void>((count) => count + 1, 0);
  const getKey = (requestId: string): string => JSON.stringify([approverId, requestId]);

  function getDraft(requestId: string, request?: RequestView): AnswerDraft {
    const draft = drafts.get(getKey(requestId)) ?? EMPTY_DRAFT;
    if (!request) return draft;
    const { edit, remember } = draft;
    // After another approver's edit, the difference must be reviewed again.
    const isOutdated = edit?.toolArgs && edit.editCount !== request.editCount;
    return {
      ...draft,
      remember: request.grantOffer && remember,
      edit: isOutdated ? { text: edit.text } : edit,
    };
  }
  function updateDraft(requestId: string, change: Partial<AnswerDraft>): void {
    drafts.set(getKey(requestId), { ...getDraft(requestId), ...change });
    forceRender();
  }
  return { getDraft, updateDraft };
}
