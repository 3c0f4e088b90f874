"""Succeeds when the bot will start a private Redis, so that `make run` installs one only then."""

import os
import sys
from pathlib import Path

from tgbot.settings import SetupError, load_settings

try:
    settings = load_settings(os.environ, Path(".env"))
except SetupError:
    sys.exit(1)  # The bot is about to refuse these settings, and say why.
sys.exit(1 if settings.redis_url else 0)
