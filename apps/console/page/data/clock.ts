import { useEffect, useState } from 'preact/hooks';

let clockSkewMs = 0;

/** Requests expire by the server's clock, and a phone's may be wrong. */
export const setServerTime = (time: number): void => void (clockSkewMs = time - Date.now());
export const getServerTime = (): number => Date.now() + clockSkewMs;

/** Returns the server time, updated every second. */
export function useNow(): number {
  const [now, setNow] = useState(getServerTime);
  useEffect(() => {
    const timer = setInterval(() => setNow(getServerTime()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}
