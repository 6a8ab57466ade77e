import type { JSX } from 'preact';
import type { Approver, TenantList } from '../../src/api.ts';
import { notifyChange, callApi, type ApiError } from '../data/call-api.ts';
import { toPrintable, Text } from '../text/text.tsx';
import { buildLink } from './route.ts';

const TABS = [
  { to: 'inbox', label: 'Inbox', views: ['inbox', 'requests'] },
  { to: 'audit', label: 'Audit', views: ['audit', 'runs'] },
  { to: 'overview', label: 'Overview', views: ['overview'] },
  { to: 'operations', label: 'Operations', views: ['operations'] },
] as const;

interface Props extends TenantList {
  readonly approver: Approver;
  readonly view: string;
  readonly tenant: string;
}

export function TopBar({ approver, view, tenant, tenants }: Props): JSX.Element {
  const current = TABS.find(({ views }) => views.some((name) => name === view));
  const ids = [...new Set([...tenants.map(({ id }) => id), tenant])];
  const selectTenant = (select: HTMLSelectElement): void => {
    const chosen = select.value || prompt('The id of the tenant');
    select.value = tenant;
    if (chosen) location.assign(buildLink(current?.to ?? 'inbox', chosen));
  };
  const signOut = (): void =>
    void callApi('session', 'DELETE').then(
      () => notifyChange('session'),
      ({ message }: ApiError) => alert(`You are still signed in. ${message}`),
    );
  return (
    <header class="top-bar">
      <span class="brand">
        <img src="/icon.svg" alt="" width="26" height="26" /> GATE
      </span>
      <nav aria-label="Views">
        {TABS.map((tab) => (
          <a
            key={tab.to}
            href={buildLink(tab.to, tenant)}
            aria-current={tab === current ? 'page' : undefined}
          >
            {tab.label}
            {tab.to === 'inbox' && tenants.some(({ waiting }) => waiting) && (
              <span class="dot" role="img" aria-label="(requests are waiting)" />
            )}
          </a>
        ))}
      </nav>
      <div class="account">
        {(ids.length > 1 || approver.tenants === 'all') && (
          <label>
            <span>Tenant</span>
            <select value={tenant} onChange={(event) => selectTenant(event.currentTarget)}>
              {ids.map((id) => (
                <option key={id} value={id}>
                  {toPrintable(id)}
                </option>
              ))}
              {approver.tenants === 'all' && <option value="">Another…</option>}
            </select>
          </label>
        )}
        <strong>
          <Text value={approver.approverId} />
        </strong>
        <button class="link" onClick={signOut}>
          Sign out
        </button>
      </div>
    </header>
  );
}
