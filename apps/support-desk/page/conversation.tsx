import { useChat } from '@ai-sdk/react';
import {
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  type UIMessage,
} from 'ai';
import { useEffect, useRef, useState, type JSX } from 'react';
import type { DeskView } from '../src/chat/api.ts';
import { Icon } from './icon.tsx';
import { saveChat, type SavedChat } from './saved-chat.ts';
import { ToolCall } from './tool-call.tsx';
import { isBusy, type Chat } from './use-approval.ts';

type Suggestions = DeskView['suggestions'];

export function Conversation({
  savedChat,
  suggestions,
}: {
  savedChat: SavedChat;
  suggestions: Suggestions;
}): JSX.Element {
  const chat = useChat({
    ...savedChat,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const { id, messages } = chat;
  useEffect(() => saveChat({ id, messages }), [id, messages]);
  const transcript = useRef<HTMLDivElement>(null);
  // In a reversed column, the offset 0 is the end.
  useEffect(() => {
    transcript.current?.scrollTo(0, 0);
  }, [messages.length]);

  return (
    <main>
      <div
        ref={transcript}
        className="transcript"
        role="log"
        aria-label="Conversation"
        tabIndex={0}
      >
        <div className="column">
          {messages.length === 0 && <Welcome chat={chat} suggestions={suggestions} />}
          {messages.map((message) => (
            <Message key={message.id} chat={chat} message={message} />
          ))}
          {chat.error && (
            <p className="error bad" role="alert">
              The request failed: {chat.error.message}
              <button className="button" onClick={() => void chat.sendMessage()}>
                Retry
              </button>
            </p>
          )}
        </div>
      </div>
      <Composer chat={chat} suggestions={messages.length > 0 ? suggestions : []} />
    </main>
  );
}

function Welcome({ chat, suggestions }: { chat: Chat; suggestions: Suggestions }): JSX.Element {
  return (
    <section className="welcome">
      <h2>No tool runs without a decision</h2>
      <p>
        You work at a furniture shop, with an agent that can pay refunds and send email. GATE checks
        each of its tool calls against the shop’s policy. Try these four requests.
      </p>
      <div className="scenarios">
        {suggestions.map(({ title, summary, message }) => (
          <button key={title} onClick={() => void chat.sendMessage({ text: message })}>
            <strong>{title}</strong>
            <span>{summary}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function Message({ chat, message }: { chat: Chat; message: UIMessage }): JSX.Element {
  const isLatest = message === chat.messages.at(-1);
  return (
    <article
      className={`message ${message.role}`}
      aria-label={message.role === 'user' ? 'You' : 'Agent'}
    >
      {message.parts.map((part, index) => {
        if (isToolUIPart(part))
          return <ToolCall key={index} chat={chat} part={part} isLatest={isLatest} />;
        return part.type === 'text' && <p key={index}>{part.text}</p>;
      })}
    </article>
  );
}

function Composer({ chat, suggestions }: { chat: Chat; suggestions: Suggestions }): JSX.Element {
  const [text, setText] = useState('');
  const canSend = !isBusy(chat) && text.trim() !== '';
  return (
    <div className="composer column">
      <div className="chips">
        {suggestions.map(({ title, message }) => (
          <button
            key={title}
            title={message}
            disabled={isBusy(chat)}
            onClick={() => void chat.sendMessage({ text: message })}
          >
            {title}
          </button>
        ))}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!canSend) return;
          void chat.sendMessage({ text: text.trim() });
          setText('');
        }}
      >
        <input
          aria-label="Message"
          placeholder="Message the agent"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <button className="button primary" aria-label="Send" disabled={!canSend}>
          <Icon name="send" />
        </button>
      </form>
    </div>
  );
}
