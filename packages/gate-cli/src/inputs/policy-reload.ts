import { watchPolicy } from '@guarded-agents/gate-enforcement';
import type { Invocation } from '../program/command.ts';
import type { LoadedPolicy } from './policy-input.ts';

/** Applies changes of the `--policy` file to `target` until the command ends. */
export function reloadPolicyOnChange(
  {
    options,
    output,
    defer,
  }: Pick<Invocation, 'output' | 'defer'> & { options: { policy: string } },
  target: Parameters<typeof watchPolicy>[1],
  plugins: LoadedPolicy['plugins'],
): void {
  const stopWatching = watchPolicy(options.policy, target, {
    plugins,
    onReload: () => output.printDiagnostic(`Reloaded the policy ${options.policy}.`),
    onError: ({ message }) =>
      output.printDiagnostic(
        `Could not reload ${options.policy}. The previous policy stays in force.`,
        ...message.split('\n'),
      ),
  });
  defer(stopWatching);
}
