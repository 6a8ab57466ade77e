import { useEffect, useState } from 'preact/hooks';
import type { SearchQuery } from '../../src/api.ts';
import { appendQuery, type Query } from '../data/call-api.ts';

/** `#/<view>/<tenant>/<id>?<query>` */
export interface Route {
  readonly view: string;
  readonly tenant?: string;
  readonly id?: string;
  readonly query: Readonly<Record<string, string | undefined>>;
}

type View = 'inbox' | 'requests' | 'audit' | 'runs' | 'overview' | 'operations';

export function buildLink(view: View, tenant: string, id?: string, query: Query = {}): string {
  const parts = id === undefined ? [tenant] : [tenant, id];
  const path = parts.map((part) => encodeURIComponent(part.toWellFormed())).join('/');
  return appendQuery(`#/${view}/${path}`, query);
}

export const buildSearchLink = (tenant: string, query: SearchQuery): string =>
  buildLink('audit', tenant, undefined, { ...query });

/** An effect checks this before it redirects, since a click may have navigated since its render. */
export function getCurrentRoute(): Route {
  const [path = '', search] = location.hash.split('?');
  try {
    const [, view, tenant, id] = path
      .split('/')
      .map((part) => decodeURIComponent(part) || undefined);
    return {
      view: view ?? 'inbox',
      tenant,
      id,
      query: Object.fromEntries(new URLSearchParams(search)),
    };
  } catch {
    return { view: 'broken', query: {} };
  }
}

export function useRoute(): Route {
  const [route, setRoute] = useState(getCurrentRoute);
  useEffect(() => {
    const updateRoute = (): void => setRoute(getCurrentRoute());
    addEventListener('hashchange', updateRoute);
    updateRoute();
    return () => removeEventListener('hashchange', updateRoute);
  }, []);
  return route;
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · GATE`), [title]);
}
