worker: python -m tgbot run
