import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '../index.ts';
import { createRequest, waitForResolution } from './requests.ts';

const waits = process.argv[2] === 'wait';
const queue = new ApprovalQueue({ store: memoryStore(), expirySeconds: waits ? 0.3 : 3600 });
queue.onResolved(() => {});
const request = await createRequest(queue);
process.stdout.write((waits ? await waitForResolution(queue, request) : request).status);
