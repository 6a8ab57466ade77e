import { useEffect, useState } from 'react';

const POLL_INTERVAL_MS = 1000;

interface Polled<Value> {
  /** The latest response. Each poll gives a new object. */
  readonly value?: Value;
  readonly isOffline?: boolean;
}

/** Fetches `url` every second, or not at all while it is `undefined`. Each request ends at once. */
export function usePolledJson<Value>(url: string | undefined): Polled<Value> {
  const [state, setState] = useState<Polled<Value>>({});
  useEffect(() => {
    if (url === undefined) return undefined;
    const controller = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const fetchValue = async (): Promise<void> => {
      try {
        const response = await fetch(url, { signal: controller.signal });
        setState({ value: (await response.json()) as Value });
      } catch {
        if (!controller.signal.aborted) setState(({ value }) => ({ value, isOffline: true }));
      }
      if (!controller.signal.aborted) timer = setTimeout(() => void fetchValue(), POLL_INTERVAL_MS);
    };
    void fetchValue();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [url]);
  return state;
}
