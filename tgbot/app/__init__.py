"""The Mini App: a card table inside Telegram. Its page is under static/."""
