import { useEffect, useRef, useState } from 'preact/hooks';
import { callApi, changeEvents, appendQuery, type ApiError, type Query } from './call-api.ts';

export interface Loaded<Data> {
  readonly data?: Data;
  readonly error?: ApiError;
  readonly reload: () => void;
}

type Topic = 'session' | 'requests';

/** Reloads at each `topic` event. Data that was loaded for another `key` is never returned. */
function useLoaded<Data>(key: string, load: () => Promise<Data>, topic?: Topic): Loaded<Data> {
  const [state, setState] = useState<{ key: string; data?: Data; error?: ApiError }>();
  const latest = useRef({ load, reload: () => {} });
  latest.current.load = load;
  useEffect(() => {
    let [isMounted, isLoading, isReloadQueued] = [true, false, false];
    // One load at a time, so that an old response cannot arrive after a newer one.
    const reloadData = (): void => {
      isReloadQueued = isLoading;
      if (isLoading || !isMounted) return;
      isLoading = true;
      void latest.current
        .load()
        .then(
          (data) => isMounted && setState({ key, data }),
          (error: ApiError) =>
            isMounted &&
            setState((old) => ({ key, error, data: old?.key === key ? old.data : undefined })),
        )
        .finally(() => {
          isLoading = false;
          if (isReloadQueued) reloadData();
        });
    };
    latest.current.reload = reloadData;
    reloadData();
    if (topic) changeEvents.addEventListener(topic, reloadData);
    return () => {
      isMounted = false;
      if (topic) changeEvents.removeEventListener(topic, reloadData);
    };
  }, [key, topic]);
  useEffect(() => {
    if (state?.error?.code === 'indexing') latest.current.reload();
  }, [state]);
  return { ...(state?.key === key && state), reload: () => latest.current.reload() };
}

/** Reloads at an interval while the page is visible. An `undefined` interval stops that. */
export function usePolling({ reload }: Loaded<unknown>, intervalMs: number | undefined): void {
  useEffect(() => {
    if (intervalMs === undefined) return undefined;
    const timer = setInterval(() => document.hidden || reload(), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
}

/** Loads nothing while `path` is absent. */
export const useData = <Data>(path: string | undefined, topic?: Topic): Loaded<Data> =>
  useLoaded<Data>(
    path ?? '',
    async () => (path ? callApi<Data>(path) : (undefined as Data)),
    topic,
  );

/** A list that grows by a page with `more`, which is absent at its end. */
export function usePages<Page extends { next?: string }>(
  path: string,
  query: Query,
  topic?: Topic,
): Loaded<Page[]> & { more?: () => void } {
  const key = appendQuery(path, query);
  const requested = useRef({ key, pages: 1 });
  if (requested.current.key !== key) requested.current = { key, pages: 1 };
  const loadPages = async (): Promise<Page[]> => {
    const pages: Page[] = [];
    do pages.push(await callApi<Page>(appendQuery(path, { ...query, after: pages.at(-1)?.next })));
    while (pages.at(-1)?.next && pages.length < requested.current.pages);
    return pages;
  };
  const loaded = useLoaded(key, loadPages, topic);
  const loadNextPage = (): void => {
    requested.current.pages = (loaded.data?.length ?? 0) + 1;
    loaded.reload();
  };
  return { ...loaded, more: loaded.data?.at(-1)?.next ? loadNextPage : undefined };
}
