"""What the person who runs the bot is told."""

from collections.abc import Mapping

from tgbot.chat.screen import Screen
from tgbot.monitoring.reports import Report, Status
from tgbot.version import VERSION
from tgbot.wording.language import N_, Language
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import rough_duration

LINK_PREFIX = "operator_"
LINK_DEAD = N_(
    "That link has expired or has been used. A bot that has no operator logs a new one each time it starts."
)

_REPORTS = {
    Report("down", "redis"): N_("Redis is not answering. Games wait, and I keep trying."),
    Report("was_down", "redis"): N_("Redis was away for {time}, and is back."),
    Report("was_down", "receiving"): N_(
        "Updates could not be received from Telegram for {time}. That works again."
    ),
    Report("was_down", "sending"): N_("Messages could not be sent to Telegram for {time}. That works again."),
    Report("stopped"): N_("No moves could be taken for {time}. The clocks were stopped."),
    Report("fault"): N_("Updates or messages set aside after an error: {n}. The log has the details."),
    Report("damaged"): N_("Stored documents that cannot be read: {n}. The log names them."),
    Report("newer"): N_("Stored documents from a newer release: {n}. Upgrade this worker."),
    Report("rival"): N_(
        "Another program is taking my updates, perhaps a test copy. Stop it, or give it its own bot."
    ),
    Report("clock"): N_(
        "The server's clock went back by {time}. The turn clocks go on from where they were."
    ),
    Report("disk"): N_("The server's disk is full. Games wait until you free some space."),
    Report("backup"): N_("The daily backup failed. The log says why, and I try again every hour."),
}


def digest_screen(_: Language, digest: Mapping[Report, int]) -> Screen:
    told = (_(_REPORTS[report], n=count, time=rough_duration(_, count)) for report, count in digest.items())
    return Screen(lines(bold(_("⚠️ For the operator")), *told))


def appointed_screen(_: Language) -> Screen:
    return Screen(
        _(
            "You are this bot's operator. I will write to you when something goes wrong, "
            "and /status shows how I am doing. Send /start to play."
        )
    )


def new_version_screen(_: Language) -> Screen:
    return Screen(_("I have started with version {version}. /status shows how I am doing.", version=VERSION))


def status_screen(_: Language, status: Status) -> Screen:
    worker = lines(
        bold(_("Version {version}", version=VERSION)),
        _("This worker has been up for {time}", time=rough_duration(_, status.uptime)),
        _("Last backup: none yet")
        if status.backup_age is None
        else _("Last backup: {time} ago", time=rough_duration(_, status.backup_age)),
    )
    players, groups, games = (" · ".join(map(str, each)) for each in status.counts)
    use = lines(
        bold(_("Today (UTC) · last 7 days · in all")),
        _("New players: {counts}", counts=players),
        _("New groups: {counts}", counts=groups),
        _("Games dealt: {counts}", counts=games),
    )
    load = lines(
        _("Open tables: {n}", n=status.tables),
        _("Updates waiting: {n}", n=status.updates_waiting),
        _("Updates set aside: {n}", n=status.set_aside),
        _(
            "Outbox: {n}, the oldest for {time}",
            n=status.feeds_behind,
            time=rough_duration(_, status.oldest_feed),
        ),
    )
    return Screen(paragraphs(worker, use, load))
