import { loadAddressParser } from '#parsers';
import { isIP } from 'node:net';

/**
 * Whether an IP address is on the public internet.
 *
 * @param address An IPv4 or IPv6 address. Any other string gives `false`.
 */
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 0 || address.includes('%')) return false;
  const parsed = loadAddressParser().parse(address);
  if (parsed.range() !== 'unicast') return false;
  // Only 2000::/3 is assigned. The rest holds such forms as `::127.0.0.1`.
  return !('parts' in parsed) || (parsed.parts[0] ?? 0) >> 13 === 1;
}

const LOCAL_NAME = /\.(?:localhost|localdomain\d?|local|internal|intranet|lan|home|corp|arpa|svc)$/;

/** Whether a URL's host is public. A name with no dot is completed from the local search domains. */
export function isPublicHost(host: string): boolean {
  if (host.startsWith('[')) return isPublicAddress(host.slice(1, -1));
  if (isIP(host) === 4) return isPublicAddress(host);
  return host.includes('.') && !LOCAL_NAME.test(host);
}
