import { once } from 'node:events';
import { createServer } from 'node:net';

/** A free loopback port below the ephemeral range, so that no `listen(0)` of another test gets it. */
export async function findFreePort() {
  for (let port = 20_000 + (process.pid % 10_000); ; port++) {
    const probe = createServer().listen(port, '127.0.0.1');
    try {
      await once(probe, 'listening');
    } catch (error) {
      if (error.code === 'EADDRINUSE') continue;
      throw error;
    }
    await once(probe.close(), 'close');
    return port;
  }
}
