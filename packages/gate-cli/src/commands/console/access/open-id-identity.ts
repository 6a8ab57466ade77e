import { normalizeIdentity } from './open-id-settings.ts';

type Claims = Readonly<Record<string, unknown>>;

/** `xms_edov` is Entra ID's optional claim that the owner of the address's domain is verified. */
const getEmailVerification = (claims: Claims): unknown => claims.email_verified ?? claims.xms_edov;

/**
 * Returns the normalized value of `claim` for the signed-in account.
 *
 * @param claim - The claim that identifies an approver.
 * @param idToken - The claims of the validated ID token.
 * @param fetchUserInfo - Called only if the ID token lacks the claim or its verification.
 * @throws Error if the claim is absent, or is an unverified email address.
 */
export async function resolveIdentity(
  claim: string,
  idToken: Claims,
  fetchUserInfo: () => Promise<Claims>,
): Promise<string> {
  const isEmail = claim === 'email';
  const isComplete = claim in idToken && (!isEmail || getEmailVerification(idToken) !== undefined);
  // The two sources are never merged: a verification applies only to the address that is beside it.
  const claims = isComplete ? idToken : await fetchUserInfo();
  const value = claims[claim];
  const hint =
    typeof idToken.oid === 'string'
      ? ` With Entra ID, use "claim: oid" with the identity ${idToken.oid}.`
      : '';
  if (typeof value !== 'string')
    throw new Error(`The claim "${claim}" must be a string; received ${typeof value}.${hint}`);
  const verification = getEmailVerification(claims);
  if (isEmail && verification !== true && verification !== 'true')
    throw new Error(
      `The provider has not verified the address ${value}: "email_verified" must be true; received ${JSON.stringify(verification)}.${hint}`,
    );
  return normalizeIdentity(claim, value);
}
