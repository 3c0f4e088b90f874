"""`shithead run`."""

from tgbot.cli.setup import run_to_the_end, settings_or_exit


def run() -> None:
    """Run the bot: long polling, or a webhook when WEBHOOK_URL is set."""
    settings = settings_or_exit()
    from tgbot.runtime.process import serve

    run_to_the_end(serve(settings))
