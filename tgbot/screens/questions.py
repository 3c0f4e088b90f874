"""Short exchanges: confirmations, the ⋯ menu, nudges."""

from collections.abc import Sequence

from tgbot.message import Button, Screen
from tgbot.screens.cast import Cast, table_label
from tgbot.screens.language import Language
from tgbot.screens.layout import bold, lines
from tgbot.screens.times import moment
from tgbot.tables.absence import Nudged
from tgbot.tables.scene import Scene


def more_screen(scene: Scene) -> Screen:
    cast = Cast(scene)
    _ = cast.language
    keyboard = [
        [Button(_("Settings"), "go:main"), Button(_("Away…"), "go:away")],
        [Button(_("Back to the game"), f"open:{scene.id}"), Button(_("Leave the game…"), f"quit:{scene.id}")],
    ]
    return Screen(bold(cast.title), keyboard)


def leave_question(scene: Scene, seat: int, user: int) -> Screen:
    cast = Cast(scene)
    _ = cast.language
    text = _(
        "{name}, leave the game in {table}? You would take last place, and cannot come back.",
        name=cast.names[seat],
        table=cast.title,
    )
    return Screen(
        text, [[Button(_("Leave"), f"resign:{scene.id}:{user}", "danger"), Button(_("Stay"), f"stay:{user}")]]
    )


def cancel_question(scene: Scene) -> Screen:
    cast = Cast(scene)
    _ = cast.language
    text = lines(
        table_label(_, scene),
        _("Cancel this game for everyone? It will not count."),
        _("Playing: {names}", names=", ".join(cast.names)),
    )
    buttons = [
        Button(_("Cancel the game"), f"cancel:{scene.id}", "danger"),
        Button(_("Keep it"), f"keep:{scene.id}"),
    ]
    return Screen(text, [buttons])


def forget_question(_: Language, user: int) -> Screen:
    text = _(
        "Delete your name, settings and statistics? You will leave all your games. This cannot be undone."
    )
    return Screen(
        text, [[Button(_("Delete my data"), "forget", "danger"), Button(_("Keep it all"), f"stay:{user}")]]
    )


def nudge_report(scene: Scene, results: Sequence[Nudged], overdue: bool) -> Screen:
    cast = Cast(scene)
    _ = cast.language
    told = []
    for seat, outcome, until in results:
        name = cast.names[seat]
        if until:
            told.append(
                _(
                    "🌙 {name} is resting until {time}, so I did not ring.",
                    name=name,
                    time=moment(_, until, scene.now),
                )
            )
        elif outcome == "rung":
            told.append(_("👋 {name} has had a nudge.", name=name))
        elif outcome == "already":
            told.append(_("{name} has had a nudge this turn already.", name=name))
        else:
            told.append(_("Next: {name}. Only players can nudge.", name=name))
    keyboard = [[Button(_("Let the stand-in move (host or admin)"), f"time:{scene.id}")]] if overdue else []
    return Screen(lines(table_label(_, scene), *told), keyboard)
