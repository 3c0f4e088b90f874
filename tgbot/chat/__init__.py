"""All that is Telegram."""
