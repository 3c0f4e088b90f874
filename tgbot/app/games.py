"""My games, and the ways on from a table that has nothing to ask."""

from tgbot.actions.play.moves import waiting_tables
from tgbot.app.frames import is_asked, status_of
from tgbot.app.protocol import Button, Daily, Games, Open, Press, Rewind, Row
from tgbot.app.results import headline
from tgbot.app.visitors import Reader
from tgbot.model.player import Player
from tgbot.timezones.zones import is_zone
from tgbot.views.daily import DayView, day_view
from tgbot.views.table_view import table_view
from tgbot.wording.daily import score_text, streak_text
from tgbot.wording.labels import Labels, daily_title
from tgbot.wording.language import Language
from tgbot.wording.times import plain_moment

_REPLAYS_LISTED = 10


def games_frame(reader: Reader) -> Games:
    _, work, player = reader.language, reader.work, reader.player
    if player is None:
        return Games([], [], [])
    pressing, today = [table.id for table in waiting_tables(work, player)], day_view(work, player)
    rows, seats = [], work.seats_of(player)
    for table, index in seats:
        view = table_view(table, index, work.now)
        labels = Labels(view, _)
        row = Row(labels.plain_title, status_of(view, labels), Open(table.id), is_asked(view))
        rows.append((pressing.index(table.id) if table.id in pressing else len(pressing), not row.waits, row))
    listed = [row for *_order, row in sorted(rows, key=lambda each: each[:2])]
    listed += [_daily_row(_, today)] if today.table is None or today.score else []
    has_practice = any(table.home.is_practice for table, _index in seats)
    buttons = [] if has_practice else [Button(_("🤖 Practice"), Press("practise"))]
    return Games(listed, _replays(reader, player, today), buttons + zone_offer(reader))


def _daily_row(_: Language, today: DayView) -> Row:
    if today.score and today.table:
        result = _("You: {result}", result=score_text(_, today.score))
        text = " · ".join(filter(None, [result, streak_text(_, today.streak)]))
        return Row(daily_title(_, today.day), text, Open(today.table))
    invitation = _("Everyone plays the same cards, once, against two computers. It takes three minutes.")
    return Row(daily_title(_, today.day), invitation, Daily())


def _replays(reader: Reader, player: Player, today: DayView) -> list[Row]:
    _, work, rows = reader.language, reader.work, []
    for table in work.tables(list(player.past_tables)[::-1][:_REPLAYS_LISTED]):
        if table.stage == "finished" and table.id != today.table:
            view = table_view(table, table.seat_of(player.id), work.now)
            labels = Labels(view, _)
            when = plain_moment(_, table.active, work.now, reader.zone)
            rows.append(Row(labels.plain_title, f"{headline(view, labels)} · {when}", Rewind(table.id)))
    return rows


def next_game(reader: Reader, table_id: str) -> list[Button]:
    waiting = waiting_tables(reader.work, reader.player) if reader.player else []
    others = [table for table in waiting if table.id != table_id]
    return [Button(reader.language("👉 Next game"), Open(table.id)) for table in others[:1]]


def zone_offer(reader: Reader) -> list[Button]:
    """Where the device's clock differs from what the bot knows."""
    _, zone, now = reader.language, reader.device_zone, reader.work.now
    if reader.player is None or not is_zone(zone):
        return []
    time, known = plain_moment(_, now, now, zone), reader.player.profile.zone
    if known and plain_moment(_, now, now, known) == time:
        return []
    return [Button(_("🌙 My time is {time}", time=time), Press("zone", value=zone))]
