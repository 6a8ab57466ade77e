import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { suggestName } from '@guarded-agents/gate-core/internal';
import type { Framework } from '../frameworks/framework.ts';
import { FRAMEWORKS } from '../frameworks/index.ts';
import { SCENARIOS } from '../scenarios/index.ts';
import type { Scenario } from '../scenarios/scenario.ts';

const DEFAULT_MODEL = 'gpt-5.6-luna';
const DEFAULT_PORT = 4284;

const MODES = ['chat', 'console', 'pause', 'resume'] as const;

const listNames = (choices: readonly { name: string }[]): string[] =>
  choices.map(({ name }) => name);

export const USAGE = `Usage: npm run demo -- [options]

  --chat            Serve a chat page and the approver's console
  --port N          The port for --chat, or 0 for any (default: ${DEFAULT_PORT})
  --framework NAME  Run every scenario on one of: ${listNames(FRAMEWORKS).join(', ')}
  --scene NAME      Run only one scenario of: ${listNames(SCENARIOS).join(', ')}
  --console         Open the approver's console, with requests waiting
  --pause           Run the scenarios that need approval, and exit while they wait
  --resume          Resume the paused runs that were answered
  --live            Use a real OpenAI model. Needs OPENAI_API_KEY
  --model NAME      The model for --live (default: ${DEFAULT_MODEL})
  --data DIR        Where the databases go (default: .gate)
  --help            Show this`;

export interface Settings {
  readonly help: boolean;
  readonly mode: 'run' | (typeof MODES)[number];
  /** Assigned to the scenarios in rotation. */
  readonly frameworks: readonly Framework[];
  readonly scenarios: readonly Scenario[];
  /** Absent for the scripted model. */
  readonly liveModel: string | undefined;
  readonly dataDirectory: string;
  readonly port: number;
}

/** Throws if the command line is wrong. */
export function readSettings(args: string[]): Settings {
  const { values } = parseArgs({
    args,
    options: {
      framework: { type: 'string' },
      scene: { type: 'string' },
      chat: { type: 'boolean' },
      port: { type: 'string' },
      console: { type: 'boolean' },
      pause: { type: 'boolean' },
      resume: { type: 'boolean' },
      live: { type: 'boolean', default: false },
      model: { type: 'string' },
      data: { type: 'string', default: '.gate' },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  if (values.live && !process.env.OPENAI_API_KEY)
    throw new Error('--live needs OPENAI_API_KEY to be set.');
  if (values.model !== undefined && !values.live) throw new Error('--model needs --live.');
  const [mode = 'run', other] = MODES.filter((name) => values[name]);
  if (other) throw new Error(`--${mode} and --${other} cannot be used together.`);
  if (mode === 'chat' && (values.framework ?? values.scene) !== undefined)
    throw new Error('--chat takes neither --framework nor --scene.');
  const { port = String(DEFAULT_PORT) } = values;
  if (values.port !== undefined && mode !== 'chat') throw new Error('--port needs --chat.');
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new Error(`--port must be an integer from 0 to 65535; received "${port}".`);
  const scenarios = mode === 'run' ? SCENARIOS : SCENARIOS.filter(({ needs }) => needs);
  return {
    help: values.help,
    mode,
    frameworks: selectChoices(FRAMEWORKS, 'framework', values.framework),
    scenarios: selectChoices(scenarios, 'scene', values.scene),
    liveModel: values.live ? (values.model ?? DEFAULT_MODEL) : undefined,
    // npm runs the script in this package, and sets INIT_CWD to the caller's directory.
    dataDirectory: resolve(process.env.INIT_CWD ?? '', values.data, mode === 'chat' ? 'chat' : ''),
    port: Number(port),
  };
}

function selectChoices<Choice extends { name: string }>(
  choices: readonly Choice[],
  kind: string,
  name: string | undefined,
): readonly Choice[] {
  if (name === undefined) return choices;
  const choice = choices.find((candidate) => candidate.name === name);
  if (!choice)
    throw new Error(`There is no ${kind} "${name}".${suggestName(name, listNames(choices))}`);
  return [choice];
}
