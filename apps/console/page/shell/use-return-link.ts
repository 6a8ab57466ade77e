import { useLayoutEffect } from 'preact/hooks';
import type { SessionView } from '../../src/api.ts';
import type { Route } from './route.ts';

/** In `localStorage`, since a sign-in link opens another tab. */
const RETURN_LINK_KEY = 'gate-return-link';
/** In `sessionStorage`: this tab's latest view, and who was signed in. */
const LAST_VISIT_KEY = 'gate-last-visit';

interface Visit {
  readonly hash: string;
  /** Absent for a link that was opened with no session. */
  readonly approverId?: string;
}

const readVisit = (storage: Storage, key: string): Visit | undefined =>
  (JSON.parse(storage.getItem(key) ?? 'null') as Visit | null) ?? undefined;

/**
 * Keeps a link across a sign-in. The view that an approver had open is restored only for that
 * approver. Returns whether a redirect is pending.
 */
export function useReturnLink(
  session: SessionView | undefined,
  route: Route,
  isHome: boolean,
): boolean {
  const { hash } = location;
  const approverId = session?.approver?.approverId;
  const lastVisit = readVisit(sessionStorage, LAST_VISIT_KEY);
  const ownerId = !isHome && lastVisit?.hash === hash ? lastVisit.approverId : undefined;
  const saved = approverId && isHome ? readVisit(localStorage, RETURN_LINK_KEY) : undefined;
  const returnLink = (saved?.approverId ?? approverId) === approverId ? saved?.hash : undefined;
  const redirect = ownerId !== undefined && ownerId !== approverId ? '#/' : returnLink;
  useLayoutEffect(() => {
    if (!session) return;
    if (!approverId && !isHome)
      localStorage.setItem(RETURN_LINK_KEY, JSON.stringify({ hash, approverId: ownerId }));
    if (redirect) {
      sessionStorage.removeItem(LAST_VISIT_KEY);
      location.replace(redirect);
    } else if (approverId) {
      localStorage.removeItem(RETURN_LINK_KEY);
      sessionStorage.setItem(LAST_VISIT_KEY, JSON.stringify({ hash, approverId }));
    }
  }, [session, route]);
  return session !== undefined && redirect !== undefined;
}
