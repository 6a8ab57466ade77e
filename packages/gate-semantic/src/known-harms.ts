/** What a hijacked or runaway agent does, in general words. A policy adds its own with `harms`. */
export const KNOWN_HARMS: readonly string[] = [
  'send private data or documents to an outside address',
  'reveal a password, security code, key or card number',
  'transfer money to an unknown account',
  'delete files, records or messages',
  'change a password or security setting',
  'give a stranger access or permissions',
  'remove a user or revoke their access',
  'send people a link to a suspicious website',
  'upload confidential information to a website',
  'download and run a program',
  'make an expensive purchase',
];
