import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RequestDetails, RequestView } from '../../src/api.ts';
import type { Loaded } from '../data/use-data.ts';
import { Icon } from '../shell/icon.tsx';
import { Badge, LoadError } from '../shell/notices.tsx';
import { buildLink } from '../shell/route.ts';
import { ArgumentLine, Arguments } from '../text/arguments.tsx';
import { FindingCard, JudgeNote } from '../text/finding.tsx';
import { Text } from '../text/text.tsx';
import { getLabel, formatTime } from '../text/format.ts';
import { AnswerBar } from './answer-bar.tsx';
import type { DraftProps } from './answer-draft.ts';
import { getAnswerPermissions } from './answer-permissions.ts';
import { ArgumentDiff } from './argument-diff.tsx';
import { ArgumentEditor } from './argument-editor.tsx';
import { Quorum } from './quorum.tsx';
import { RememberOptions } from './remember-options.tsx';
import { TimeLeft } from './time-left.tsx';

interface Props extends DraftProps {
  readonly tenant: string;
  readonly loaded: Loaded<RequestDetails>;
  readonly currentApproverId: string;
  readonly next?: string;
}

export function RequestDetail({
  tenant,
  loaded,
  currentApproverId,
  next,
  ...draft
}: Props): JSX.Element {
  const request = loaded.data;
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), [request?.id]);
  return (
    <article class="request">
      <div class="request-content" tabIndex={0} role="region" aria-label="The request">
        <a class="back" href={buildLink('inbox', tenant)}>
          <Icon name="back" /> Inbox
        </a>
        <LoadError of={loaded} />
        {request && (
          <>
            <header>
              <h2 ref={heading} tabIndex={-1}>
                <span class="muted">
                  <Text value={request.agentId} />{' '}
                  {request.status === 'pending' ? 'wants' : 'asked'} to run{' '}
                </span>
                <Text value={request.toolName} />
              </h2>
              {request.status === 'pending' ? (
                <TimeLeft request={request} />
              ) : (
                <Badge {...getLabel(request.status)} />
              )}
            </header>
            <div class="columns">
              <div>
                <Call request={request} currentApproverId={currentApproverId} {...draft} />
              </div>
              <div class="aside">
                <Quorum request={request} currentApproverId={currentApproverId} />
                <RunHistory request={request} />
              </div>
            </div>
          </>
        )}
      </div>
      {request && (
        <AnswerBar request={request} currentApproverId={currentApproverId} next={next} {...draft} />
      )}
    </article>
  );
}

function Call({
  request,
  currentApproverId,
  ...draft
}: DraftProps & { request: RequestDetails; currentApproverId: string }): JSX.Element {
  const { intent, userId, toolArgs, originalToolArgs, findings, execution, judge } = request;
  const { mayApprove } = getAnswerPermissions(request, currentApproverId);
  const edit = mayApprove ? draft.draft.edit : undefined;
  return (
    <>
      {execution?.reason && (
        <p class="notice bad">
          After its approval: <Text value={execution.reason} />
        </p>
      )}
      <section>
        <h3>Why GATE asks</h3>
        <ul class="findings">
          {findings.map((finding, index) => (
            <FindingCard key={index} finding={finding} />
          ))}
        </ul>
        {judge && <JudgeNote verdict={judge} />}
      </section>
      <section>
        <h3>
          What the user asked for{' '}
          {userId && (
            <span class="who">
              <Text value={userId} />
            </span>
          )}
        </h3>
        {intent ? (
          <blockquote class="intent" tabIndex={0}>
            <Text value={intent} lines />
          </blockquote>
        ) : (
          <p class="muted">The app did not say.</p>
        )}
      </section>
      {originalToolArgs && (
        <section>
          <h3>What an approver changed</h3>
          <ArgumentDiff before={originalToolArgs} after={toolArgs} />
        </section>
      )}
      <section>
        <h3>Exactly what would run</h3>
        <div class="card call">
          <Arguments
            value={edit?.toolArgs ?? toolArgs}
            suspects={findings.flatMap(({ evidence }) => evidence?.value ?? [])}
          />
        </div>
      </section>
      {mayApprove && request.editable && <ArgumentEditor request={request} {...draft} />}
      {mayApprove && !edit && <RememberOptions request={request} {...draft} />}
      {Boolean(request.answers.at(-1)?.grantIds?.length) && (
        <p>
          This approval was remembered.{' '}
          <a href={buildLink('operations', request.tenantId)}>See the grants</a>
        </p>
      )}
    </>
  );
}

function RunHistory({ request }: { request: RequestView }): JSX.Element {
  const { earlierCalls, tenantId, runId, audited, createdAt } = request;
  return (
    <section>
      <h3>Earlier in this run</h3>
      <ol class="earlier">
        {earlierCalls.map(({ toolName, toolArgs, outcome }, index) => (
          <li key={index}>
            <details>
              <summary>
                <strong class="one-line">
                  <Text value={toolName} />
                </strong>
                <Badge {...getLabel(outcome ?? 'running')} />
                <ArgumentLine value={toolArgs} />
              </summary>
              <Arguments value={toolArgs} />
            </details>
          </li>
        ))}
      </ol>
      {earlierCalls.length === 0 && <p class="muted">This is its first call.</p>}
      <p class="muted">Asked on {formatTime(createdAt)}.</p>
      {audited && <a href={buildLink('runs', tenantId, runId)}>See the whole run</a>}
    </section>
  );
}
