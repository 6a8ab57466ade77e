import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SessionView } from '../../src/api.ts';
import { notifyChange, callApi, changeEvents, type ApiError } from '../data/call-api.ts';
import { setServerTime } from '../data/clock.ts';
import { useData } from '../data/use-data.ts';
import { LoadError } from './notices.tsx';
import { useRoute } from './route.ts';
import { SignIn } from './sign-in.tsx';
import { useReturnLink } from './use-return-link.ts';
import { Workspace } from './workspace.tsx';

const SIGN_IN_ERRORS: Partial<Record<string, string>> = {
  unlisted: 'Your account is not on the list of approvers. Ask whoever runs GATE to add it.',
  failed: 'The sign-in did not succeed. Try again, or ask whoever runs GATE.',
};

export function App(): JSX.Element | null {
  const route = useRoute();
  const session = useData<SessionView>('session', 'session');
  const [linkError, setLinkError] = useState<string>();
  const [sessionError, setSessionError] = useState<string>();
  const { approver, now } = session.data ?? {};
  // These two routes have a code or a cause where the others have a tenant.
  const code = route.view === 'sign-in' ? route.tenant : undefined;
  const refusal = route.view === 'refused' ? SIGN_IN_ERRORS[route.tenant ?? ''] : undefined;

  useEffect(() => {
    if (now) setServerTime(now);
  }, [now]);
  useEffect(() => {
    // The sign-in may have happened in another tab.
    addEventListener('focus', session.reload);
    return () => removeEventListener('focus', session.reload);
  }, []);
  useEffect(() => {
    if (!code) return;
    void callApi('session', 'POST', { secret: code })
      .catch((error: ApiError) => setLinkError(error.message))
      .finally(() => {
        notifyChange('session');
        location.replace('#/');
      });
  }, [code]);

  const isHome = route.tenant === undefined || refusal !== undefined;
  const isRedirecting = useReturnLink(code ? undefined : session.data, route, isHome);
  useEffect(() => {
    if (!approver) return;
    setLinkError(undefined);
    setSessionError(undefined);
  }, [approver?.approverId]);
  useEffect(() => {
    const reportRefusedWrite = (): void =>
      setSessionError('Your session had ended, so your last answer or change was not recorded.');
    changeEvents.addEventListener('refused-write', reportRefusedWrite);
    return () => changeEvents.removeEventListener('refused-write', reportRefusedWrite);
  }, []);

  if (!session.data)
    return session.error ? (
      <main class="sign-in-page">
        <LoadError of={session} />
      </main>
    ) : null;
  if (code || isRedirecting) return null;
  if (!approver)
    return <SignIn openId={session.data.openId} problem={refusal ?? linkError ?? sessionError} />;
  const shown = refusal ? { view: 'inbox', query: {} } : route;
  return <Workspace key={approver.approverId} approver={approver} route={shown} />;
}
