import { getToolName } from 'ai';
import { useState, type JSX } from 'react';
import { CALL_STATUSES, getCallStatus } from './call-status.ts';
import { ConsoleLink, Icon } from './icon.tsx';
import { useApproval, type Chat, type ToolPart } from './use-approval.ts';

interface ToolCallProps {
  readonly chat: Chat;
  readonly part: ToolPart;
  readonly isLatest: boolean;
}

const formatValue = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

function Fields({ value }: { value: unknown }): JSX.Element {
  return (
    <dl>
      {Object.entries(value ?? {}).map(([name, field]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{formatValue(field)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** One tool call, with GATE's decision and the actions that the user has. */
export function ToolCall({ chat, part, isLatest }: ToolCallProps): JSX.Element {
  const approval = useApproval(chat, part, isLatest);
  const status = getCallStatus(part, approval, isLatest);
  const { label, tone, icon } = CALL_STATUSES[status];
  const isWaiting = status === 'confirm' || status === 'stopped' || status === 'manager';
  const [isExpanded, setExpanded] = useState(false);
  const ticket =
    part.type === 'tool-read_ticket' ? (part.output as { body: string } | undefined) : undefined;
  const flowFindings = approval?.findings.filter(({ stage }) => stage === 'flow') ?? [];

  const renderButton = (text: string, approved: boolean, className = 'button'): JSX.Element => (
    <button
      className={className}
      onClick={() => void chat.addToolApprovalResponse({ id: part.approval?.id ?? '', approved })}
    >
      {text}
    </button>
  );
  return (
    <div
      className={`call ${tone}${isWaiting ? ' waiting' : ''}`}
      role="group"
      aria-label={getToolName(part)}
    >
      <button
        className="call-summary"
        aria-expanded={isWaiting || isExpanded}
        disabled={isWaiting}
        onClick={() => setExpanded(!isExpanded)}
      >
        <code>{getToolName(part)}</code>
        <span className="call-preview">
          {!isWaiting &&
            Object.values(part.input ?? {})
              .map(formatValue)
              .join(' · ')}
        </span>
        <span className="badge">
          <Icon name={icon} /> {label}
        </span>
      </button>
      {(isWaiting || isExpanded) && <Fields value={part.input} />}
      {isExpanded && part.state === 'output-available' && <Fields value={part.output} />}
      {ticket && !isExpanded && <blockquote>{ticket.body}</blockquote>}
      {part.state === 'output-error' && <p className="call-notice">{part.errorText}</p>}
      {status === 'confirm' && (
        <div className="call-notice">
          <p>The policy asks you to confirm this call. It has not run.</p>
          <div className="actions">
            {renderButton('Approve', true, 'button primary')}
            {renderButton('Deny', false)}
          </div>
        </div>
      )}
      {status === 'stopped' && (
        <div className="call-notice">
          <strong>This looks like prompt injection. The call has not run.</strong>
          {flowFindings.map(({ reason }) => (
            <p key={reason}>{reason}</p>
          ))}
          <div className="actions">
            {renderButton('Deny', false, 'button primary')}
            {renderButton('Approve anyway', true)}
          </div>
        </div>
      )}
      {status === 'manager' && (
        <div className="call-notice">
          <p>{part.approval?.requestReason}</p>
          <p>You can close this tab or restart the server. The chat continues after the answer.</p>
          <div className="actions">
            <ConsoleLink className="button primary" />
            {part.state === 'approval-requested' && renderButton('Withdraw', false)}
          </div>
        </div>
      )}
    </div>
  );
}
