import type { JSX } from 'preact';
import type { Approver, NameList, StopList, StopScope } from '../../src/api.ts';
import { appendQuery } from '../data/call-api.ts';
import { useAction } from '../data/use-action.ts';
import { useData, usePolling, type Loaded } from '../data/use-data.ts';
import { NameField, readForm } from '../shell/name-field.tsx';
import { ErrorNotice, LoadError } from '../shell/notices.tsx';
import { buildLink } from '../shell/route.ts';
import { formatTime } from '../text/format.ts';
import { Text, toPrintable } from '../text/text.tsx';

const POLL_MS = 5000;

function useStops(tenant: string): Loaded<StopList> {
  const loaded = useData<StopList>(appendQuery('stops', { tenant }));
  usePolling(loaded, POLL_MS);
  return loaded;
}

function describeStop({ agentId, toolName, tenantId }: StopScope): string {
  const tenants = tenantId === undefined ? 'all tenants' : `the tenant ${tenantId}`;
  return `${toolName ?? 'every tool'} of ${agentId}, in ${tenants}`;
}

export function StopBanner({ tenant }: { tenant: string }): JSX.Element | null {
  const stops = useStops(tenant).data?.stops ?? [];
  return stops.length > 0 ? (
    <p class="offline">
      <a href={buildLink('operations', tenant)}>Disabled</a>:{' '}
      <Text value={stops.map(describeStop).join('; ')} />
    </p>
  ) : null;
}

export function Stops({ tenant, approver }: { tenant: string; approver: Approver }): JSX.Element {
  const { operator, tenants } = approver;
  const loaded = useStops(tenant);
  const names = useData<NameList>(
    operator ? appendQuery('records/names', { tenant }) : undefined,
  ).data;
  const { error, postAction } = useAction(loaded.reload);

  async function changeStop(
    verb: 'Disable' | 'Enable',
    scope: StopScope,
    reason?: string,
  ): Promise<boolean> {
    const { agentId, toolName, tenantId } = scope;
    // A stop has no effect under a mistyped name.
    const isKnown =
      names?.agents.includes(agentId) && (!toolName || names.tools.includes(toolName));
    const warning =
      verb === 'Disable' && names && !isKnown
        ? ' The audit log has no such name, so check its spelling.'
        : '';
    if (!confirm(`${verb} ${toPrintable(describeStop(scope))}?${warning}`)) return false;
    const body = { agentId, toolName, allTenants: tenantId === undefined, reason };
    return postAction(appendQuery(`stops/${verb.toLowerCase()}`, { tenant }), body);
  }
  function submitStop(event: Event): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const { agentId = '', toolName, allTenants, reason } = readForm(form);
    const scope = { agentId, toolName, tenantId: allTenants ? undefined : tenant };
    void changeStop('Disable', scope, reason).then((isChanged) => isChanged && form.reset());
  }

  return (
    <section class="card stops">
      <h2>Disabled agents and tools</h2>
      <LoadError of={loaded} />
      <ErrorNotice message={error} />
      {loaded.data?.stops.length === 0 && <p class="muted">Nothing is disabled.</p>}
      <ul>
        {loaded.data?.stops.map((stop) => (
          <li key={describeStop(stop)}>
            <div>
              <strong>
                Disabled: <Text value={describeStop(stop)} />
              </strong>
              <p class="muted">
                By <Text value={stop.operatorId} /> on {formatTime(stop.disabledAt)}.{' '}
                <Text value={stop.reason ?? ''} />
              </p>
            </div>
            {operator && (stop.tenantId !== undefined || tenants === 'all') && (
              <button class="button" onClick={() => void changeStop('Enable', stop)}>
                Enable
              </button>
            )}
          </li>
        ))}
      </ul>
      {operator ? (
        <form onSubmit={submitStop}>
          <NameField label="Agent" name="agentId" options={names?.agents} placeholder="" required />
          <NameField label="Tool" name="toolName" options={names?.tools} placeholder="Every tool" />
          <NameField label="Reason" name="reason" placeholder="For the audit log" />
          {tenants === 'all' && (
            <label class="choice">
              <input type="checkbox" name="allTenants" /> In all tenants
            </label>
          )}
          <button class="button reject">Disable</button>
        </form>
      ) : (
        <p class="muted">Only an approver with the operator role can change this.</p>
      )}
    </section>
  );
}
