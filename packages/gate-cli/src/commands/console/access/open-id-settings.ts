import { readFile } from 'node:fs/promises';
import type { Approver } from '@guarded-agents/console';
import { parse } from 'yaml';
import { z } from 'zod';
import { UsageError } from '../../../program/usage-error.ts';
import { isSecureUrl } from '../listen-address.ts';

export interface OpenIdSettings {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret?: string;
  readonly claim: string;
  /** By `identityOf` the claim's value. Nobody else may sign in. */
  readonly approvers: ReadonlyMap<string, Approver>;
}

const MULTI_TENANT_ISSUER = /^https:\/\/login\.microsoftonline\.com\/(?:common|organizations)\b/i;

const name = z.string().trim().min(1);
const settingsFile = z.strictObject({
  issuer: z.string().refine((text) => {
    const url = URL.parse(text);
    return url && isSecureUrl(url);
  }, 'Expected an https:// address'),
  clientId: name,
  claim: name.optional(),
  approvers: z
    .array(
      z.strictObject({
        id: name,
        identity: name,
        tenants: z.union([z.literal('all'), z.array(name).min(1)]).default(['default']),
        operator: z.boolean().optional(),
      }),
    )
    .min(1),
});

// Only ASCII is folded, as the Kelvin sign would otherwise become somebody's "k".
export const normalizeIdentity = (claim: string, value: string): string =>
  claim === 'email' || claim === 'oid'
    ? value.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    : value;

export async function readOpenIdSettings(file: string): Promise<OpenIdSettings> {
  const createSettingsError = (message: string): UsageError =>
    new UsageError(`${file}: ${message}`);
  const content = await readFile(file, 'utf8')
    .then((text): unknown => parse(text))
    .catch((error: Error) => Promise.reject(createSettingsError(error.message)));
  const { data, error } = settingsFile.safeParse(content);
  if (error) throw createSettingsError(z.prettifyError(error));

  // Entra ID identifies an account by its object id, a GUID, and verifies no address by default.
  const hasObjectIds = data.approvers.every(({ identity }) => z.guid().safeParse(identity).success);
  const claim = data.claim ?? (hasObjectIds ? 'oid' : 'email');
  // Such an issuer accepts the accounts of every tenant, among which only `sub` is unique.
  if (MULTI_TENANT_ISSUER.test(new URL(data.issuer).href) && claim !== 'sub')
    throw createSettingsError(
      `"issuer" must contain your Entra ID tenant id; received "${data.issuer}".`,
    );

  const approvers = new Map<string, Approver>();
  for (const { id, identity, tenants, operator } of data.approvers) {
    const key = normalizeIdentity(claim, identity);
    if (approvers.has(key))
      throw createSettingsError(`The identity "${identity}" is listed twice.`);
    approvers.set(key, { approverId: id, tenants, operator });
  }
  return {
    ...data,
    claim,
    approvers,
    clientSecret: process.env.GATE_OIDC_CLIENT_SECRET || undefined,
  };
}
