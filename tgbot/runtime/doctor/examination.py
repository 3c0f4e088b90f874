"""All the checks in turn. One that fails stops only those that depend on it."""

from collections.abc import Callable, Mapping
from contextlib import aclosing

from tgbot.chat.client.telegram import Telegram
from tgbot.monitoring.logs import redactor
from tgbot.runtime.doctor.app import check_app
from tgbot.runtime.doctor.bot_api import check_bot, check_token
from tgbot.runtime.doctor.findings import Finding
from tgbot.runtime.doctor.messages import Trial
from tgbot.runtime.doctor.storage import Storage
from tgbot.settings import Settings


async def examine(
    settings: Settings,
    environ: Mapping[str, str],
    now: Callable[[], float],
    group: int | None,
    say: Callable[[str], None],
) -> bool:
    """Says one line a check, as it is made. Returns whether none failed."""
    redact, failures = redactor(settings), []

    def report(finding: Finding) -> None:
        say(" ".join(redact(str(finding)).splitlines()))
        if finding.verdict == "FAIL":
            failures.append(finding.subject)

    telegram, storage = Telegram(settings), Storage(settings, environ, now)
    await telegram.request.initialize()
    try:
        token, me = await check_token(telegram)
        report(token)
        for finding in await check_bot(telegram, settings, me, now) if me else ():
            report(finding)
        for finding in await check_app(settings, me):
            report(finding)
        async with aclosing(storage.check()) as findings:
            async for finding in findings:
                report(finding)
        if me is None:
            report(Finding("skip", "Messages", "They can be tried only once Telegram accepts the token."))
        else:
            trial = Trial(telegram, settings, me["username"], now(), report)
            await trial.write_to_operator(storage.operator)
            if group is not None:
                await trial.try_group(group)
    finally:
        await telegram.request.shutdown()
    say(f"Failed: {', '.join(failures)}." if failures else "No check failed.")
    return not failures
