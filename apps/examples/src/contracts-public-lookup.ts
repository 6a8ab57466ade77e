import assert from 'node:assert/strict';
import { promisify } from 'node:util';
// #region lookup
import { isPublicAddress } from '@guarded-agents/gate-contracts';
import { lookup } from 'node:dns';
import { get } from 'node:https';
import type { LookupFunction } from 'node:net';
import { text } from 'node:stream/consumers';

/** Checks the addresses that the connection uses, so DNS rebinding cannot bypass it. */
const requirePublicAddresses =
  (resolve: LookupFunction): LookupFunction =>
  (host, options, done) =>
    resolve(host, options, (error, found, family) => {
      if (error) return done(error, []);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      if (addresses.every(isPublicAddress)) done(null, found, family);
      else done(new Error(`${host} has an address that is not public.`), []);
    });

/** `get` follows no redirect. The model asks for the new address, and that call is checked too. */
export const fetchPage = ({ url }: { url: string }): Promise<string> =>
  new Promise((resolve, reject) => {
    get(url, { lookup: requirePublicAddresses(lookup), agent: false }, (response) => {
      const { location } = response.headers;
      resolve(text(response).then((body) => (location ? `Moved to ${location}` : body)));
    }).on('error', reject);
  });
// #endregion

// A mock resolver replaces DNS, and no connection is made.
const resolveAddresses = (...addresses: string[]): Promise<unknown> => {
  const answer = addresses.map((address) => ({ address, family: 4 }));
  const lookUpScripted: LookupFunction = (_host, _options, done) => done(null, answer);
  return promisify(requirePublicAddresses(lookUpScripted))('example.com', { all: true });
};
assert.deepEqual(await resolveAddresses('172.32.0.1'), [{ address: '172.32.0.1', family: 4 }]);
await assert.rejects(resolveAddresses('172.32.0.1', '10.0.0.1'), /not public/);
