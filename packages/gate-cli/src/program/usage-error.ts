/** The command line, or something that it names, is wrong. The exit status is 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
