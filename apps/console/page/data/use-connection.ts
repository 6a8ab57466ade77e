import { useEffect, useState } from 'preact/hooks';
import { notifyChange } from './call-api.ts';

const RETRY_MS = 2000;

/** Subscribes to server-sent events, and returns whether the stream is connected. */
export function useConnection(): boolean {
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    let source: EventSource | undefined;
    let retry: number | undefined;
    const closeEventSource = (): void => {
      source?.close();
      clearTimeout(retry);
    };
    // A browser allows six connections to a host, and each link from a chat opens a tab.
    const openEventSource = (): void => {
      closeEventSource();
      if (document.hidden) return;
      source = new EventSource('/api/events');
      source.onmessage = () => {
        setConnected(true);
        notifyChange('requests');
      };
      source.onerror = () => {
        closeEventSource();
        setConnected(false);
        notifyChange('session');
        retry = window.setTimeout(openEventSource, RETRY_MS);
      };
    };
    openEventSource();
    document.addEventListener('visibilitychange', openEventSource);
    return () => {
      closeEventSource();
      document.removeEventListener('visibilitychange', openEventSource);
    };
  }, []);
  return connected;
}
