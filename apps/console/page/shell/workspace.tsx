import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Approver, TenantList } from '../../src/api.ts';
import { AuditView } from '../audit/audit-view.tsx';
import { RunView } from '../audit/run-view.tsx';
import { useConnection } from '../data/use-connection.ts';
import { useData } from '../data/use-data.ts';
import { InboxView } from '../inbox/inbox-view.tsx';
import { OperationsView } from '../operations/operations-view.tsx';
import { StopBanner } from '../operations/stops.tsx';
import { OverviewView } from '../overview/overview-view.tsx';
import { EmptyState, LoadError } from './notices.tsx';
import { buildLink, getCurrentRoute, type Route } from './route.ts';
import { TopBar } from './top-bar.tsx';

export function Workspace({ approver, route }: { approver: Approver; route: Route }): JSX.Element {
  const connected = useConnection();
  const list = useData<TenantList>('tenants', 'requests');
  const tenants = list.data?.tenants ?? [];
  const { view, tenant, id, query } = route;
  const first = (tenants.find(({ waiting }) => waiting) ?? tenants[0])?.id;
  const isStart =
    tenant === undefined &&
    (view === 'inbox' || view === 'audit' || view === 'overview' || view === 'operations');
  useEffect(() => {
    if (isStart && first && !getCurrentRoute().tenant) location.replace(buildLink(view, first));
  }, [route, first]);

  function renderContent(): JSX.Element {
    if (isStart) return <LoadError of={list} />;
    if (tenant && (view === 'inbox' || view === 'requests')) {
      const otherTenants = tenants.filter((other) => other.waiting && other.id !== tenant);
      return (
        <InboxView
          key={tenant}
          tenant={tenant}
          id={id}
          currentApproverId={approver.approverId}
          otherTenants={otherTenants.map((other) => other.id)}
        />
      );
    }
    if (tenant && view === 'audit') return <AuditView tenant={tenant} query={query} />;
    if (tenant && id && view === 'runs') return <RunView tenant={tenant} runId={id} />;
    if (tenant && view === 'overview') return <OverviewView tenant={tenant} range={query.range} />;
    if (tenant && view === 'operations')
      return <OperationsView key={tenant} tenant={tenant} approver={approver} />;
    return (
      <EmptyState icon="search" title="There is no such page" level="h1">
        The link may be incomplete.
      </EmptyState>
    );
  }

  return (
    <div class="workspace">
      <TopBar
        approver={approver}
        view={view}
        tenant={tenant ?? first ?? 'default'}
        tenants={tenants}
      />
      <main>
        <div role="status">
          {!connected && (
            <p class="offline">
              The connection is lost, so this page may be out of date. Trying again…
            </p>
          )}
        </div>
        {tenant && view === 'overview' && <StopBanner tenant={tenant} />}
        {renderContent()}
      </main>
    </div>
  );
}
