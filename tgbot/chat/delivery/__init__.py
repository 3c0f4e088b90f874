"""From the outbox to the Bot API: what each chat still has to be shown."""
