import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { RequestDetails } from '../../src/api.ts';
import { notifyChange, callApi, appendQuery, type ApiError } from '../data/call-api.ts';
import { Icon } from '../shell/icon.tsx';
import { buildLink } from '../shell/route.ts';
import { Text } from '../text/text.tsx';
import { getLabel } from '../text/format.ts';
import { EMPTY_DRAFT, type DraftProps } from './answer-draft.ts';
import { getAnswerPermissions } from './answer-permissions.ts';
import { useClickGuard } from './use-click-guard.ts';
import { getNoteElementId } from './use-inbox-keyboard.ts';

type Action = 'approve' | 'reject';

interface Props extends DraftProps {
  readonly request: RequestDetails;
  readonly currentApproverId: string;
  readonly next?: string;
}

/** Space occurs in prose, and a held key repeats, so only a new press of Enter activates a button. */
function preventKeyActivation(event: KeyboardEvent): void {
  if (event.key === ' ' || (event.key === 'Enter' && event.repeat)) event.preventDefault();
}

function describeFailure({ code, message }: ApiError): string {
  if (code === 'already-resolved') return 'Your answer came too late, and does not count.';
  if (code === 'edited')
    return 'Another approver edited the arguments. Read them, and answer again.';
  const isUncertain = code === undefined || code === 'unavailable';
  return isUncertain
    ? `Your answer is not confirmed, and it is safe to send again. ${message}`
    : message;
}

/**
 * The note and the answer buttons. Each button keeps its position in every state of the request,
 * and no other control takes that position, so a repeated click never reaches a different control.
 */
export function AnswerBar({
  request,
  currentApproverId,
  next,
  draft,
  onDraftChange,
}: Props): JSX.Element {
  const { id, tenantId, status, revision, editCount = 0 } = request;
  const { note, edit, remember } = draft;
  const { mayApprove, mayReject, message } = getAnswerPermissions(request, currentApproverId);
  const [failure, setFailure] = useState<{ action: Action; error: ApiError }>();
  const [submittedRevision, setSubmittedRevision] = useState<number>();
  const [unconfirmedAction, setUnconfirmedAction] = useState<Action>();
  // The controls stay after the request is resolved, so that typing in the note keeps its focus.
  const [hasControls] = useState(mayReject);
  const { isEnabled, classifyClick } = useClickGuard(editCount);
  const nextLinkRef = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (submittedRevision !== undefined) nextLinkRef.current?.focus();
  }, [revision]);

  // An edit is approved only while its difference is displayed.
  const isApprovable = mayApprove && (edit === undefined || edit.toolArgs !== undefined);
  const isSending = submittedRevision === revision;
  // A response can be lost after the answer was stored, so the request itself says what counted.
  const isRecorded = request.answers.some(
    ({ approverId, approved }) =>
      approverId === currentApproverId && approved === (failure?.action === 'approve'),
  );
  const error = failure && !isRecorded && describeFailure(failure.error);
  const approveLabel = edit ? 'Approve edit' : remember ? 'Approve and remember' : 'Approve';

  const canSubmit = (action: Action): boolean =>
    isEnabled && !isSending && (action === 'approve' ? isApprovable : mayReject);

  function submitAnswer(action: Action): void {
    setSubmittedRevision(revision);
    setUnconfirmedAction(undefined);
    setFailure(undefined);
    const path = appendQuery(`approvals/${encodeURIComponent(id)}/${action}`, { tenant: tenantId });
    const options = { editCount, ...(edit ? { toolArgs: edit.toolArgs } : { remember }) };
    void callApi(path, 'POST', { note: note.trim(), ...(action === 'approve' && options) })
      .then(
        () => onDraftChange(EMPTY_DRAFT),
        (cause: ApiError) => {
          setSubmittedRevision(undefined);
          setFailure({ action, error: cause });
        },
      )
      .finally(() => notifyChange('requests'));
  }

  const getButtonProps = (
    action: Action,
    isConfirmation = false,
  ): JSX.IntrinsicElements['button'] => ({
    class: `button ${action}`,
    'aria-disabled': !canSubmit(action),
    onKeyDown: preventKeyActivation,
    onKeyUp: preventKeyActivation,
    onClick(event) {
      if (!canSubmit(action)) return;
      const kind = classifyClick(event);
      if (kind === 'premature') return;
      // Once a confirmation is displayed, further taps on the original button only repeat.
      if (!isConfirmation && (kind === 'repeated' || unconfirmedAction))
        setUnconfirmedAction(action);
      else submitAnswer(action);
    },
  });

  return (
    <footer class={`answer-bar ${status === 'pending' ? '' : getLabel(status).tone}`}>
      {error && (
        <p class="notice bad" role="alert">
          <Text value={error} />
        </p>
      )}
      {unconfirmedAction && canSubmit(unconfirmedAction) && (
        <div class="answer-row">
          <button {...getButtonProps(unconfirmedAction, true)}>Yes, {unconfirmedAction}</button>
          <p role="alert">Repeated tap. Did you mean this request?</p>
        </div>
      )}
      <div class="answer-row answer-status">
        <p role="status">
          {isSending ? 'Sending your answer…' : message && <Text value={message} />}
        </p>
        {!mayApprove && (
          <a ref={nextLinkRef} class="button" href={next ?? buildLink('inbox', tenantId)}>
            {next ? 'Next request' : 'Back to the inbox'}
          </a>
        )}
      </div>
      {hasControls && (
        <div class="answer-row answer-controls">
          <input
            id={getNoteElementId(id)}
            class="note"
            aria-label="Note"
            placeholder="Note (the agent may see it)"
            maxLength={10_000}
            readOnly={!mayReject}
            value={note}
            onInput={(event) => onDraftChange({ note: event.currentTarget.value })}
          />
          <button {...getButtonProps('reject')}>
            <Icon name="cross" /> Reject
          </button>
          <button {...getButtonProps('approve')}>
            <Icon name="tick" /> {approveLabel}
          </button>
        </div>
      )}
    </footer>
  );
}
