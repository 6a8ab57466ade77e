import * as fc from 'fast-check';
import { BlockList } from 'node:net';
import { expect, it } from 'vitest';
import { isPublicAddress } from '../index.ts';
import { SEEDED, generateSplicedText } from '../test-support/fragments.ts';
import { createEvaluator } from '../test-support/evaluator.ts';

// These are strings to evaluate. Nothing here resolves a name or opens a connection.
const open = createEvaluator({ http: { arg: 'url' } });

it.each([
  'https://example.com',
  'HTTP://Example.COM./a/../b?q=two words&next=http://localhost/#@x',
  'https://example.com:8443/@scope/name',
  'https://bücher.example/größe',
  'https://localhost.example.com/',
  'https://10.example.com/',
  'http://172.32.0.1/',
  'http://[2600::1]/',
])('passes %s', async (url) => {
  expect(await open({ url })).toMatchObject({ outcome: 'allow' });
});

it.each(
  `localhost LOCALHOST. app.localhost printer.local db.internal intranet ｌocalhost
   127.0.0.1 127.1 127.0.0.1. 2130706433 0x7f000001 0177.0.0.1 0x7f.1 ①②⑦.0.0.1 127。0。0。1 0 0.0.0.0
   10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255
   [::1] [::] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1] [::ffff:a00:1] [::127.0.0.1] [64:ff9b::7f00:1]
   [2002:7f00:1::] [2001::1] [fe80::1] [fec0::1] [fd00::1] [ff02::1]`.split(/\s+/),
)('refuses the host %s', async (host) => {
  expect((await open({ url: `http://${host}/` })).outcome).toBe('http.private');
});

it.each([
  'example.com',
  '//example.com',
  'http:example.com',
  'http:///example.com',
  ' https://example.com',
  'https://example.com@outside.test/',
  'https://example.com\\@outside.test/',
  'https://example.com /',
  'https://exam\tple.com/',
  'https://%65xample.com/',
  'https://example.com/\r\nHost: outside.test',
  'https://example.com:99999/',
  'http://010.0.0.1/',
  'http://localhost../',
  'http://[fe80::1%25eth0]/',
  'file:///notes.txt',
  'data:text/plain,a',
])('cannot read %j', async (url) => {
  expect((await open({ url })).outcome).toBe('http.syntax');
});

it.each([0, 1000])(
  'refuses each control character, and no other, after %i more',
  async (length) => {
    const refused = [];
    for (let code = 0; code < 300; code++) {
      const url = `https://example.com/${'a'.repeat(length)}${String.fromCharCode(code)}b`;
      if ((await open({ url })).outcome !== 'allow') refused.push(code);
    }
    expect(refused).toEqual([...Array(32).keys(), 127]);
  },
);

const HOSTS = { hosts: ['example.com', '*.example.org'] };
const url = 'https://example.com/';

it.each([
  [HOSTS, { url: 'https://EXAMPLE.com.:443/' }, 'allow'],
  [HOSTS, { url: 'https://a.b.example.org/' }, 'allow'],
  [HOSTS, { url: 'https://example.org/' }, 'http.host'],
  [HOSTS, { url: 'https://example.com.outside.test/' }, 'http.host'],
  [HOSTS, { url: 'https://outside.test#example.com' }, 'http.host'],
  [HOSTS, { url: [url, 'https://notexample.com/'] }, 'http.host'],
  [HOSTS, { url: 'https://example.com:22/' }, 'http.port'],
  [{ ...HOSTS, ports: [8443] }, { url: 'https://example.com:8443/' }, 'allow'],
  [{ ports: [443] }, { url: 'https://example.com/' }, 'allow'],
  [{ ports: [443] }, { url: 'http://example.com/' }, 'http.port'],
  [{ hosts: ['localhost'] }, { url: 'http://localhost/' }, 'http.private'],
  [{ privateHosts: ['wiki.internal', '[::1]'] }, { url: 'http://wiki.internal/' }, 'allow'],
  [{ privateHosts: ['wiki.internal'] }, { url: 'http://db.internal/' }, 'http.private'],
  [{}, { url: 'ftp://example.com/' }, 'http.scheme'],
  [{ schemes: ['https'] }, { url: 'http://example.com/' }, 'http.scheme'],
  [{}, { url, method: 'head' }, 'allow'],
  [{}, { url, method: 'POST' }, 'http.method'],
  [{ methods: ['post'] }, { url, method: 'POST' }, 'allow'],
  [{ methods: ['POST'] }, { url, method: 'poſt' }, 'http.method'],
  [{ methods: ['POST'] }, { url }, 'http.missing'],
  [{ methodArg: 'init.verb' }, { url, init: { verb: 'DELETE' } }, 'http.method'],
])('with %j, %j is %s', async (settings, args, expected) => {
  expect((await createEvaluator({ http: { arg: 'url', ...settings } })(args)).outcome).toBe(
    expected,
  );
});

it('calls no name or odd spelling a public address', () => {
  const answers = ['172.32.0.1', 'example.com', '0x8.1', '', 'fe80::1%eth0'].map(isPublicAddress);
  expect(answers).toEqual([true, false, false, false, false]);
});

it('refuses a private address in any base and grouping', async () => {
  const ranges = new BlockList();
  for (const [net, bits] of [
    ['10.0.0.0', 8],
    ['127.0.0.0', 8],
    ['169.254.0.0', 16],
    ['192.168.0.0', 16],
  ])
    ranges.addSubnet(net, bits);
  const start = fc.constantFrom([10, 9], [127, 0], [169, 254], [192, 168]);
  const radix = fc.constantFrom(['', 10], ['0', 8], ['0x', 16]);
  const property = fc.property(
    start,
    fc.nat(65_535),
    fc.nat(3),
    radix,
    async (head, tail, split, [mark, base]) => {
      const bytes = [...head, tail >> 8, tail & 255];
      const parts = [
        ...bytes.slice(0, split),
        bytes.slice(split).reduce((sum, byte) => sum * 256 + byte),
      ];
      const spelt = `http://${parts.map((part) => mark + part.toString(base)).join('.')}/`;
      expect(ranges.check(new URL(spelt).hostname)).toBe(true);
      expect((await open({ url: spelt })).outcome).toBe('http.private');
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 500 });
});

it('never fails, and allows only what parses to a listed host', async () => {
  const listed = createEvaluator({ http: { arg: 'url', hosts: ['example.com'] } });
  const fragments = [
    ...'/\\@:#?.[]% \t'.split(''),
    'example.com',
    'example.com/',
    'outside.test',
    '443',
  ];
  let allowed = 0;
  const property = fc.property(generateSplicedText(fragments, 5), async (rest) => {
    const { outcome } = await listed({ url: `https://${rest}` });
    if (outcome !== 'allow') {
      expect(outcome).toMatch(/^http\./);
      return;
    }
    allowed++;
    expect(new URL(`https://${rest}`).host).toMatch(/^example\.com\.?$/);
  });
  await fc.assert(property, SEEDED);
  expect(allowed).toBeGreaterThan(50);
});

it('knows each host of a long list', async () => {
  const hosts = Array.from({ length: 20_000 }, (_, index) => `host-${index}.example`);
  const evaluateCall = createEvaluator({ http: { arg: 'url', hosts } });
  const outcomes = [0, 19_999, 20_000].map(
    async (index) => (await evaluateCall({ url: `https://host-${index}.example/` })).outcome,
  );
  expect(await Promise.all(outcomes)).toEqual(['allow', 'allow', 'http.host']);
});
