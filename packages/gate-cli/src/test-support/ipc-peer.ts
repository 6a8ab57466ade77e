/** Serves `methods` on an IPC channel, and returns a function that calls those of the other end. */
export function connectPeer(channel, methods) {
  const pendingCalls = new Map();
  let callCount = 0;
  channel.on('message', ({ id, method, args, result, error }) => {
    if (method === undefined) {
      const { resolve, reject } = pendingCalls.get(id);
      return error ? reject(Object.assign(new Error(), error)) : resolve(result);
    }
    void Promise.try(methods[method], ...args).then(
      (result) => channel.send({ id, result }),
      ({ message, faults }) => channel.send({ id, error: { message, faults } }),
    );
  });
  return (method, ...args) =>
    new Promise((resolve, reject) => {
      pendingCalls.set(++callCount, { resolve, reject });
      channel.send({ id: callCount, method, args }, (error) => error && reject(error));
    });
}
