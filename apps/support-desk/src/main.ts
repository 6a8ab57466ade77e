import { runDemo } from './demo/run-demo.ts';
import { readSettings, USAGE, type Settings } from './demo/settings.ts';

let settings: Settings | undefined;
try {
  settings = readSettings(process.argv.slice(2));
  if (settings.help) process.stdout.write(`${USAGE}\n`);
  else await runDemo(settings);
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  process.stderr.write(settings ? `The demo failed: ${message}\n` : `${message}\n\n${USAGE}\n`);
  process.exitCode = settings ? 1 : 2;
}
