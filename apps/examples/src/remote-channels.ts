import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
// #region channels
import {
  ApprovalQueue,
  pagerDutyChannel,
  slackChannel,
  webhookChannel,
} from '@guarded-agents/gate-hitl';
// #endregion

// No request is created here, so nothing is sent.
const secrets = {
  slackToken: 'token',
  slackSigning: 'secret',
  pagerDuty: 'key',
  webhook: `whsec_${randomBytes(32).toString('base64')}`,
};

// #region channels
const consoleUrl = 'https://gate.example.com';
const slack = slackChannel({
  token: secrets.slackToken,
  signingSecret: secrets.slackSigning,
  channel: 'C0123456789',
  approvers: { U0123456789: 'finance-lead' },
  consoleUrl,
});
const queue = new ApprovalQueue({
  channels: [
    slack,
    pagerDutyChannel({ tenantId: 'north', routingKey: secrets.pagerDuty, consoleUrl }),
    webhookChannel({ url: 'https://example.com/gate', secret: secrets.webhook }),
  ],
});
// #endregion

assert.deepEqual(await queue.pending(), []);
assert.equal(
  (await slack.handle(new Request('http://localhost/slack', { method: 'POST' }))).status,
  401,
);
