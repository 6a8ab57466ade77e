import { useState, type JSX } from 'react';
import type { DeskView } from '../src/chat/api.ts';
import { Conversation } from './conversation.tsx';
import { ConsoleLink } from './icon.tsx';
import { createChat, loadChat } from './saved-chat.ts';
import { ShopPanel } from './shop-panel.tsx';
import { usePolledJson } from './use-polled-json.ts';

export function App(): JSX.Element {
  const [savedChat, setSavedChat] = useState(loadChat);
  const { value: desk, isOffline } = usePolledJson<DeskView>('/api/desk');
  const resetDemo = async (): Promise<void> => {
    if ((await fetch('/api/reset', { method: 'POST' })).ok) setSavedChat(createChat());
  };
  return (
    <>
      <header>
        <img src="/icon.svg" alt="" width={32} height={32} />
        <div>
          <h1>Support desk</h1>
          <p>Guarded by GATE{desk && <span> · {desk.modelName}</span>}</p>
        </div>
        <button className="button" disabled={isOffline} onClick={() => void resetDemo()}>
          Start over
        </button>
        <ConsoleLink className="button" />
        {isOffline && (
          <p className="offline warn" role="status">
            The server is not responding. This chat continues when it is back.
          </p>
        )}
      </header>
      <Conversation
        key={savedChat.id}
        savedChat={savedChat}
        suggestions={desk?.suggestions ?? []}
      />
      <ShopPanel desk={desk} />
    </>
  );
}
