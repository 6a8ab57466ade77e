import { library } from '../../tsup.base.ts';

// The CommonJS build needs `import.meta.url` too.
export default library({ shims: true });
