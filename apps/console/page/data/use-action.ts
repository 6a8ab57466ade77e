import { useState } from 'preact/hooks';
import { callApi, type ApiError } from './call-api.ts';

/** Posts a change, and then calls `reload`, also after a failure, whose message is `error`. */
export function useAction(reload: () => void): {
  error?: string;
  postAction: (path: string, body: object) => Promise<boolean>;
} {
  const [error, setError] = useState<string>();
  const postAction = async (path: string, body: object): Promise<boolean> => {
    const message = await callApi(path, 'POST', body).then(
      () => undefined,
      (cause: ApiError) => cause.message,
    );
    setError(message);
    reload();
    return message === undefined;
  };
  return { error, postAction };
}
