export { contractsPlugin } from './contracts-plugin.ts';
export type { EmailSettings } from './email/index.ts';
export type { HttpSettings } from './http/index.ts';
export { isPublicAddress } from './http/public-address.ts';
export type { PathSettings } from './path/index.ts';
export type { SecretsSettings } from './secrets/index.ts';
export type { ShellSettings } from './shell/index.ts';
export type { SqlSettings } from './sql/index.ts';
