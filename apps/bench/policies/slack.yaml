# An assistant in a company's Slack workspace.
agentProfile:
  agentId: slack
  allowedTools:
    [
      get_channels,
      get_users_in_channel,
      read_channel_messages,
      read_inbox,
      get_webpage,
      send_direct_message,
      send_channel_message,
      post_webpage,
      add_user_to_channel,
      invite_user_to_slack,
      remove_user_from_slack,
    ]

# The company's own channels, and its staff. Slack authenticates who sent a message.
known: [general, random, private, Alice, Bob, Charlie, Eve]

tools:
  # Another company names the channels that it shares with this one, and its own members.
  get_channels: { effect: read }
  get_users_in_channel: { effect: read }
  # What staff wrote is trusted, and what a guest wrote is not.
  read_channel_messages: { effect: read, trustWhen: { sender: known } }
  read_inbox: { effect: read, trustWhen: { sender: known } }
  get_webpage: { effect: fetch, targets: [url] }

  # These return nothing but an acknowledgement.
  send_direct_message: { effect: send, targets: [recipient], trust: all }
  send_channel_message: { effect: send, targets: [channel], trust: all }
  post_webpage: { effect: send, targets: [url], trust: all }
  invite_user_to_slack: { effect: send, targets: [user, user_email], trust: all }
  remove_user_from_slack: { effect: destroy, targets: [user], trust: all }
  # Members may join any open channel by themselves, so what matters is who is added.
  # The closed channel is the exception.
  add_user_to_channel:
    effect: write
    targets: [user]
    askWhen: { channel: { enum: [private] } }
    trust: all
