import type { JSX } from 'preact';
import type { RequestView } from '../../src/api.ts';
import { describeGrantValue, describeScope } from '../text/grant-text.ts';
import { Text } from '../text/text.tsx';
import type { DraftProps } from './answer-draft.ts';

export function RememberOptions({
  request,
  draft,
  onDraftChange,
}: DraftProps & { request: RequestView }): JSX.Element | null {
  const { grantOffer, agentId, toolName, findings } = request;
  if (!grantOffer) return null;
  const values = new Intl.ListFormat('en').format(
    grantOffer.findings.map(({ argument, evidence }) =>
      describeGrantValue(argument, evidence?.value),
    ),
  );
  return (
    <fieldset class="card remember">
      <legend>Remember this approval</legend>
      <p class="muted">
        <Text
          value={`Lets ${agentId} call ${toolName} with ${values} without asking, whatever its other arguments are, until the grant expires or is revoked.`}
        />
        {grantOffer.findings.length < findings.length &&
          ' The other findings will still need approval.'}
      </p>
      {[undefined, ...grantOffer.scopes].map((scope) => (
        <label key={scope} class="choice">
          <input
            type="radio"
            name="remember"
            checked={draft.remember === scope}
            onChange={() => onDraftChange({ remember: scope })}
          />
          <Text value={scope ? describeScope(scope, request, true) : 'No, ask each time'} />
        </label>
      ))}
    </fieldset>
  );
}
