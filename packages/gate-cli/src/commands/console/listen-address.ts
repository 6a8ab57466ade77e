import { parsePort } from '../../inputs/port-input.ts';
import { UsageError } from '../../program/usage-error.ts';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** Where the console listens, and where browsers find it if that is elsewhere. */
export interface ListenAddress {
  readonly host: string;
  readonly port: number;
  readonly publicUrl?: URL;
}

/** Whether the URL uses HTTPS, or HTTP on a loopback address. */
export const isSecureUrl = ({ protocol, hostname }: URL): boolean =>
  protocol === 'https:' || (protocol === 'http:' && LOOPBACK.includes(hostname));

const formatUrlHost = (host: string): string => (host.includes(':') ? `[${host}]` : host);

export function parseListenAddress(options: {
  host: string;
  port: string;
  url?: string;
}): ListenAddress {
  const { host, url } = options;
  const port = parsePort(options.port);
  if (url === undefined) {
    if (LOOPBACK.includes(formatUrlHost(host))) return { host, port };
    throw new UsageError(
      `To listen on ${host}, put an HTTPS proxy in front, and give its address with --url.`,
    );
  }
  const publicUrl = URL.parse(url);
  if (!publicUrl || !isSecureUrl(publicUrl) || publicUrl.href !== `${publicUrl.origin}/`)
    throw new UsageError(`--url takes an https:// address without a path; received "${url}".`);
  return { host, port, publicUrl };
}

/** The only origins that are served, the one for links first. */
export function listOrigins({ host, publicUrl }: ListenAddress, port: number): [URL, ...URL[]] {
  if (publicUrl) return [publicUrl];
  const createOrigin = (name: string): URL => new URL(`http://${name}:${port}`);
  return [createOrigin(formatUrlHost(host)), createOrigin('localhost')];
}
