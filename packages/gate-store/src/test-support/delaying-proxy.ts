import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { parseSocketUrl } from './postgres.ts';

/** A loopback proxy to a test server's database, which adds `delayMs` to each round trip. */
export async function startDelayingProxy(serverUrl: string, delayMs: number) {
  const { database, directory } = parseSocketUrl(serverUrl);
  const upstreams = new Set<Socket>();
  let connectionCount = 0;
  const forwardData = (source: Socket, target: Socket): void => {
    source.on('data', (chunk) => setTimeout(() => target.write(chunk), delayMs / 2));
    source.on('close', () => setTimeout(() => target.end(), delayMs / 2));
    source.on('error', () => target.destroy());
  };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect(join(directory, '.s.PGSQL.5432'));
    connectionCount++;
    upstreams.add(upstream);
    forwardData(client, upstream);
    forwardData(upstream, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `postgres://gate@127.0.0.1:${(server.address() as AddressInfo).port}/${database}`,
    getConnectionCount: () => connectionCount,
    /** Requests still reach the server. */
    pauseResponses: () => upstreams.forEach((upstream) => upstream.pause()),
    resumeResponses: () => upstreams.forEach((upstream) => upstream.resume()),
    close(): void {
      server.close();
      for (const upstream of upstreams) upstream.destroy();
    },
  };
}
