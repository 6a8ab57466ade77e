const [MIN_MAJOR, MIN_MINOR] = [26, 1];
// `localeCompare` would load a collator, which takes tens of milliseconds.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

// An older runtime loads GATE, and would then fail each check that uses a newer built-in.
if (major < MIN_MAJOR || (major === MIN_MAJOR && minor < MIN_MINOR))
  throw new Error(
    `GATE requires Node.js ${MIN_MAJOR}.${MIN_MINOR} or later; received ${process.versions.node}.`,
  );
