import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { notifyChange, callApi, type ApiError } from '../data/call-api.ts';
import { useTitle } from './route.ts';

export function SignIn({ openId, problem }: { openId: boolean; problem?: string }): JSX.Element {
  const [secret, setSecret] = useState('');
  const [error, setError] = useState<string>();
  useTitle('Sign in');
  const submitSecret = (event: Event): void => {
    event.preventDefault();
    callApi('session', 'POST', { secret: secret.split('#/sign-in/').at(-1) }).then(
      () => notifyChange('session'),
      ({ message }: ApiError) => setError(message),
    );
  };
  return (
    <main class="sign-in-page">
      <form class="card" onSubmit={submitSecret}>
        <img src="/icon.svg" alt="" width="44" height="44" />
        <h1>Sign in to GATE</h1>
        {(error ?? problem) && (
          <p class="notice bad" role="alert">
            {error ?? problem}
          </p>
        )}
        {openId ? (
          <a class="button primary" href="/oidc/start">
            Continue with your work account
          </a>
        ) : (
          <p class="muted">
            Open the link that <code>gate console</code> printed. It works once, and each start
            prints a new one.
          </p>
        )}
        <label>
          {openId ? 'Or paste a token' : 'Or paste a link or a token'}
          <input
            type="password"
            autocomplete="off"
            required
            value={secret}
            onInput={(event) => setSecret(event.currentTarget.value)}
          />
        </label>
        <button class={openId ? 'button' : 'button primary'}>Sign in</button>
      </form>
    </main>
  );
}
