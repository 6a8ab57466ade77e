const ignoreError = (): void => undefined;

/** Makes each stream and promise of `output` end only with the run, and fail if that fails. */
export function followStream<Output extends object>(
  output: Output,
  ended: Promise<unknown>,
): Output {
  ended.catch(ignoreError);
  const followValue = (value: unknown): unknown => {
    if (value instanceof ReadableStream)
      return value.pipeThrough(new TransformStream({ flush: () => ended as Promise<void> }));
    if (!(value instanceof Promise)) return value;
    const followed = ended.then((): unknown => value);
    for (const promise of [value, followed]) promise.catch(ignoreError);
    return followed;
  };
  return new Proxy(output, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== 'function' || key === 'constructor') return followValue(member);
      return (...args: unknown[]) => followValue(member.apply(target, args));
    },
  });
}
