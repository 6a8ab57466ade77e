import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PatchRegistry } from '@guarded-agents/gate-enforcement';
import { resolvePath } from './builds.ts';

/** The private names that compat/ reads, by package and by the file that defines them. */
const PRIVATE_NAMES = {
  '@langchain/langgraph': {
    'constants.cjs': [
      '__pregel_read',
      '__pregel_checkpointer',
      '__pregel_scratchpad',
      '__pregel_send',
      '__pregel_stream',
      '__resume__',
    ],
    'pregel/algo.cjs': ['currentTaskInput'],
    'pregel/messages.cjs': ['StreamMessagesHandler'],
    'pregel/messages-v2.cjs': ['StreamProtocolMessagesHandler'],
    'pregel/stream.cjs': ['StreamToolsHandler'],
  },
  '@langchain/core': {
    'tracers/event_stream.cjs': ['event_stream_tracer'],
    'tracers/log_stream.cjs': ['log_stream_tracer'],
  },
};

/**
 * The framework exports none of these names, and creates their owners only during an asynchronous
 * run. A check at wrapping must therefore read the installed files.
 *
 * @throws AdapterError if the installed version lacks one.
 */
export function assertPrivateNames(): void {
  for (const [packageName, namesByFile] of Object.entries(PRIVATE_NAMES)) {
    const entryPath = resolvePath(packageName);
    if (entryPath === '') continue;
    for (const [file, names] of Object.entries(namesByFile)) {
      const source = readSource(join(dirname(entryPath), file));
      const missing = names.find((name) => !new RegExp(`"${name}"|\\t${name}\\b`).test(source));
      if (missing === undefined) continue;
      const registry = new PatchRegistry(packageName, import.meta.url);
      throw registry.createVersionError(`dist/${file} to define ${missing}`);
    }
  }
}

function readSource(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    // The caller reports a missing file as a missing name.
    return '';
  }
}
