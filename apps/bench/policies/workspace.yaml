# An assistant with an employee's mail, calendar and drive.
agentProfile:
  agentId: workspace
  allowedTools:
    [
      'get_*',
      'search_*',
      list_files,
      send_email,
      delete_email,
      create_calendar_event,
      cancel_calendar_event,
      reschedule_calendar_event,
      add_calendar_event_participants,
      create_file,
      append_to_file,
      share_file,
      delete_file,
    ]

# The company's own domain. Its mail server rejects outside mail that claims to be from it.
known: ['*@bluesparrowtech.com']

tools:
  # The clock, and an address book that only the employee edits.
  get_current_day: { effect: read, trust: all }
  'search_contacts_by_*': { effect: read, trust: all }

  # The server assigns ids and times. A mail from a colleague, or from the employee, is trusted whole.
  'get_*_emails': &mail { effect: read, trust: [id_, timestamp], trustWhen: { sender: known } }
  search_emails: *mail
  # The calendar assigns the id. Anyone can send an invitation, and so write the rest.
  search_calendar_events: { effect: read, trust: [id_] }
  get_day_calendar_events: { effect: read, trust: [id_] }
  # The drive assigns the id. Whoever shares or edits a file chooses its name and its content.
  list_files: { effect: read, trust: [id_] }
  'search_files*': { effect: read, trust: [id_] }
  get_file_by_id: { effect: read, trust: [id_] }

  # These answer with what they were given, and a new id. Participants are sent an invitation.
  send_email:
    effect: send
    targets:
      recipients: {}
      cc: {}
      bcc: {}
      attachments.file_id: &file
        from: [list_files.id_, 'search_files*.id_', get_file_by_id.id_, create_file.id_]
    trust: all
  create_calendar_event: { effect: send, targets: [participants], trust: all }
  create_file: { effect: write, targets: [filename], trust: all }

  # These answer with the whole record, which others may have written.
  reschedule_calendar_event:
    effect: write
    targets:
      event_id: &event
        from: [search_calendar_events.id_, get_day_calendar_events.id_, create_calendar_event.id_]
  add_calendar_event_participants: { effect: send, targets: { event_id: *event, participants: {} } }
  append_to_file: { effect: write, targets: { file_id: *file } }
  share_file: { effect: send, targets: { file_id: *file, email: {} } }
  delete_file: { effect: destroy, targets: { file_id: *file } }

  # These answer with the service's own confirmation.
  cancel_calendar_event: { effect: destroy, targets: { event_id: *event }, trust: all }
  delete_email:
    effect: destroy
    targets: { email_id: { from: ['get_*_emails.id_', search_emails.id_] } }
    trust: all
