export const pluginOption = {
  plugin: { value: 'MODULE', multiple: true, help: 'Load a plug-in, by file or package name' },
} as const;

export const policyOptions = {
  policy: { value: 'FILE', required: true, help: 'The policy, in YAML or JSON' },
  ...pluginOption,
} as const;
