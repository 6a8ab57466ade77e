import type { JSX } from 'preact';
import type { Approver } from '../../src/api.ts';
import { useTitle } from '../shell/route.ts';
import { Grants } from './grants.tsx';
import { Stops } from './stops.tsx';

export function OperationsView({
  tenant,
  approver,
}: {
  tenant: string;
  approver: Approver;
}): JSX.Element {
  useTitle('Operations');
  return (
    <div class="page narrow operations">
      <header>
        <h1>Operations</h1>
      </header>
      <Stops tenant={tenant} approver={approver} />
      <Grants tenant={tenant} />
    </div>
  );
}
