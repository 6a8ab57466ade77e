import { expect, test, vi } from 'vitest';
import { createProject } from '../../../test-support/run-gate.ts';
import {
  EMAIL,
  ENTRA,
  GOOGLE,
  OBJECT_ID,
  OKTA,
  startHostedProvider,
} from '../test-support/hosted-providers.ts';
import { sendRequest, startTestConsole } from '../test-support/test-console.ts';
import { readOpenIdSettings } from './open-id-settings.ts';

const getCookies = ({ headers }) => ({
  Cookie: headers['set-cookie'].map((cookie) => cookie.split(';')[0]).join('; '),
});
const withIdToken = (profile, claims) => ({
  ...profile,
  idToken: { ...profile.idToken, ...claims },
});

/** Follows the code flow, then tries to approve a refund with the resulting cookies. */
async function signInAndApprove(profile, { identity = EMAIL, claim, secret } = {}) {
  vi.stubEnv('GATE_OIDC_CLIENT_SECRET', secret ?? profile.clientSecret);
  const issuer = await startHostedProvider(profile);
  const approvers = [{ id: 'finance-lead', identity }];
  const settings = { issuer, clientId: profile.clientId, claim, approvers };
  const openId = await readOpenIdSettings(
    createProject({ 'oidc.yaml': settings }).path('oidc.yaml'),
  );
  const { url, agent, warnings, createClient } = await startTestConsole({ openId });
  const { id } = await agent.requestRefund();
  const start = await sendRequest(`${url}/oidc/start`);
  const authorization = await sendRequest(start.headers.location);
  const callback = await sendRequest(authorization.headers.location, {
    headers: getCookies(start),
  });
  await createClient(getCookies(callback))(`approvals/${id}/approve`, {});
  await agent.resume();
  return { executionCount: agent.executedCalls.length, log: warnings.join('\n') };
}

const POST_ONLY = {
  authMethods: ['client_secret_post'],
  registeredAuthMethod: 'client_secret_post',
};

test.each([
  ['Google', GOOGLE, {}],
  ['Google, with email_verified as a string', withIdToken(GOOGLE, { email_verified: 'true' }), {}],
  ['Okta', OKTA, {}],
  ['Entra ID, by object id', ENTRA, { identity: OBJECT_ID }],
  ['Entra ID, by upper-case object id', ENTRA, { identity: OBJECT_ID.toUpperCase(), claim: 'oid' }],
  ['Entra ID, by an address in a verified domain', withIdToken(ENTRA, { xms_edov: true }), {}],
  ['a provider whose secret has reserved characters', { ...OKTA, clientSecret: 'a+b:c%d /' }, {}],
  ['a provider that supports only client_secret_post', { ...OKTA, ...POST_ONLY }, {}],
])('an approver signs in through %s', async (_title, profile, options) => {
  expect(await signInAndApprove(profile, options)).toEqual({ executionCount: 1, log: '' });
});

test.each([
  ['a wrong client secret', GOOGLE, { secret: 'wrong' }, 'invalid_client'],
  [
    'a wrong client secret, reported with a challenge',
    { ...OKTA, tokenErrorHeaders: { 'WWW-Authenticate': 'Basic realm="token"' } },
    { secret: 'wrong' },
    'invalid_client',
  ],
  [
    'an unassigned user',
    { ...OKTA, authorizationError: { error: 'access_denied' } },
    {},
    'access_denied',
  ],
  [
    'an unverified address',
    { ...OKTA, userInfo: { email: EMAIL, email_verified: false } },
    {},
    'email_verified',
  ],
  [
    'an address that only userinfo calls verified',
    withIdToken(GOOGLE, { email_verified: false }),
    {},
    'email_verified',
  ],
  [
    'a verification of another address',
    { ...OKTA, userInfo: { email: 'other@example.com', email_verified: true } },
    {},
    'other@example.com',
  ],
  ['an Entra ID address', ENTRA, {}, `"claim: oid" with the identity ${OBJECT_ID}`],
  [
    'an Entra ID address in an unverified domain',
    withIdToken(ENTRA, { xms_edov: false }),
    {},
    'claim: oid',
  ],
])('%s is refused, and the log names the cause', async (_title, profile, options, cause) => {
  expect(await signInAndApprove(profile, options)).toEqual({
    executionCount: 0,
    log: expect.stringContaining(cause),
  });
});

test.each(['common', 'organizations'])('the Entra ID issuer /%s is refused', async (tenant) => {
  const issuer = `https://login.microsoftonline.com/${tenant}/v2.0`;
  const settings = { issuer, clientId: 'gate', approvers: [{ id: 'lead', identity: OBJECT_ID }] };
  const path = createProject({ 'oidc.yaml': settings }).path('oidc.yaml');
  await expect(readOpenIdSettings(path)).rejects.toThrow('tenant id');
});
