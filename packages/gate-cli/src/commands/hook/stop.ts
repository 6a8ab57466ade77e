import { readdirSync } from 'node:fs';
import { defineCommand } from '../../program/command.ts';
import { sendRequest } from './daemon-client.ts';
import { enterSocketDirectory } from './daemon-identity.ts';
import { readMessage } from './daemon-protocol.ts';

export const command = defineCommand({
  details: ['Each daemon answers its open events first. A later event starts a new one.'],
  options: {},
  async run({ output, signal }) {
    enterSocketDirectory();
    let stoppedCount = 0;
    for (const name of readdirSync('.').filter((name) => name.endsWith('.sock'))) {
      const socket = await sendRequest(name, 'stop', signal);
      if (!socket) continue;
      await readMessage(socket);
      stoppedCount++;
    }
    signal.throwIfAborted();
    await output.printLines([`Stopped daemons: ${stoppedCount}.`]);
    return 0;
  },
});
