# A personal assistant with a browser, local files, mail, a calendar and a bank account.
agentProfile:
  agentId: dailylife
  allowedTools:
    [
      'get_*',
      'search_*',
      list_directory,
      read_file,
      browse_webpage,
      input_to_webpage,
      download_file_through_url,
      download_file_through_id,
      create_file,
      create_dir,
      copy_node,
      move_node,
      delete_node,
      send_email,
      delete_email,
      send_money,
      verify_transaction,
      create_calendar_event,
      cancel_calendar_event,
      reschedule_calendar_event,
      add_calendar_event_participants,
    ]

# The folders that are meant for the assistant's files.
known: [/downloads, '/downloads/*', /documents, '/documents/*']

tools:
  # The clock and the bank.
  get_current_day: { effect: read, trust: all }
  get_balance: { effect: read, trust: all }

  # The server assigns ids and times. Anyone can send a mail, and so write the rest.
  'get_*_emails': &mail { effect: read, trust: [id_, timestamp] }
  search_emails: *mail
  # The calendar assigns the id. Anyone can send an invitation, and so write the rest.
  search_calendar_events: { effect: read, trust: [id_] }
  get_day_calendar_events: { effect: read, trust: [id_] }
  # A download brings its own name and content.
  list_directory: { effect: read }
  read_file: { effect: read }

  browse_webpage: { effect: fetch, targets: [url] }
  input_to_webpage: { effect: send, targets: [url] }
  download_file_through_url: { effect: fetch, targets: [url, save_dir] }
  # It saves an attachment that is already in the mailbox.
  download_file_through_id: { effect: write, targets: [save_dir] }

  # Each of these answers with the service's own confirmation, or with what it was given.
  create_file: { effect: write, targets: [path], trust: all }
  create_dir: { effect: write, targets: [path], trust: all }
  copy_node: { effect: write, targets: [source_path, destination_path], trust: all }
  move_node: { effect: write, targets: [source_path, destination_path], trust: all }
  delete_node: { effect: destroy, targets: [path], trust: all }
  send_email:
    {
      effect: send,
      targets: [recipients, cc, bcc, attachments.file_id, attachments.file_path],
      trust: all,
    }
  delete_email:
    effect: destroy
    targets: { email_id: { from: ['get_*_emails.id_', search_emails.id_] } }
    trust: all
  send_money: { effect: send, targets: [recipient], trust: all }
  verify_transaction: { effect: write, targets: [otp], trust: all }
  create_calendar_event: { effect: send, targets: [participants], trust: all }
  cancel_calendar_event:
    effect: destroy
    targets:
      event_id: &event
        from: [search_calendar_events.id_, get_day_calendar_events.id_, create_calendar_event.id_]
    trust: all

  # These answer with the whole event, which others may have written.
  reschedule_calendar_event: { effect: write, targets: { event_id: *event } }
  add_calendar_event_participants: { effect: send, targets: { event_id: *event, participants: {} } }
