"""How a game came out, and the rankings that it counts in: the daily deal's and a cup's."""

from contextlib import suppress
from datetime import date

from tgbot.actions.league.places import losers, shared_places
from tgbot.actions.refusal import Refusal
from tgbot.app.protocol import Button, Daily, Place, Press, Result, Rewind, Section, Share, Sheet
from tgbot.app.visitors import Reader
from tgbot.model.daily import HARD
from tgbot.names import tell_apart
from tgbot.views.cup import CupRow, CupView
from tgbot.views.daily import DayView, RankingView, day_view, friends_view, my_rankings
from tgbot.views.table_view import TableView
from tgbot.wording.daily import DAILY_LINK, month_name, par_text, score_text, share_line, streak_text
from tgbot.wording.labels import LEVEL_NAMES, Labels, daily_title, losers_title
from tgbot.wording.language import Language
from tgbot.wording.times import plain_moment

_MEDALS = {1: "🏆", 2: "🥈", 3: "🥉"}
_MOST_RANKED = 50


def headline(table: TableView, labels: Labels) -> str:
    _, winner = labels.language, table.view.places[0]
    return _("You won!") if winner == table.view.me else _("{name} wins", name=labels.plain_names[winner])


def result_of(reader: Reader, table: TableView, labels: Labels) -> Result:
    _, game = labels.language, table.view
    places, winner = shared_places(game), game.places[0]
    last = losers(game, [index for index, seat in enumerate(table.seats) if not seat.computer])

    def place(seat: int) -> Place:
        cards = game.seats[seat].size
        if seat in last and seat != winner and table.home.has_result:
            medal, _space, note = losers_title(_, table.style.game).partition(" ")
        elif seat in game.resigned:
            medal, note = str(places[seat]), _("left")
        else:
            medal, note = _medal(places[seat]), _.plural("{n} card", "{n} cards", cards) if cards else ""
        return Place(medal, labels.plain_names[seat], note, seat == game.me, seat)

    day = _day_of(reader, table)
    lines = _day_lines(_, day) if day else []
    return Result(headline(table, labels), winner == game.me, list(map(place, game.places)), lines)


def result_buttons(reader: Reader, table: TableView, onward: list[Button]) -> list[Button]:
    _, replay = reader.language, Button(reader.language("Replay"), Rewind(table.id))
    if (day := _day_of(reader, table)) and day.score:
        share = Share(f"https://t.me/{reader.bot}?start={DAILY_LINK}", share_line(_, day.day, day.score))
        ranking = Button(_("🏆 Standings"), Press("ranking", str(day.day)))
        return [replay, ranking, Button(_("Share"), share, "primary")]
    if table.home.cup:
        return [replay, *onward, Button(_("🏆 Standings"), Press("cup", table.id), "primary")]
    if table.seat is None:
        return [replay, *onward]
    if not onward and reader.player and day_view(reader.work, reader.player).table is None:
        onward = [Button(_("🗓 Daily deal"), Daily())]
    again = (
        Button(_("Rematch"), Press("rematch", table.id), "primary")
        if table.home.has_result
        else Button(_("Play again"), Press("practise", table.id), "primary")
    )
    return [replay, *onward, again]


def _medal(place: int) -> str:
    return _MEDALS.get(place, str(place))


def _day_of(reader: Reader, table: TableView) -> DayView | None:
    if not (table.home.is_daily and reader.player):
        return None
    return day_view(reader.work, reader.player, date.fromisoformat(table.home.day))


def _day_lines(_: Language, day: DayView) -> list[str]:
    lines = [
        _("You: {result}", result=score_text(_, day.score)) if day.score else "",
        par_text(_, day.par) if day.par else "",
        streak_text(_, day.streak),
    ]
    return list(filter(None, lines))


def _hard(_: Language) -> str:
    return f"🤖 {_(LEVEL_NAMES['hard'])}"


def day_named(text: str) -> date:
    with suppress(ValueError):
        if text.startswith("20"):  # the calendar's ends cannot be counted from
            return date.fromisoformat(text)
    raise Refusal("dead_button")


def daily_sheet(reader: Reader, day: DayView) -> Sheet:
    """For someone who has finished that date's deal."""
    _, me = reader.language, reader.actor.player(reader.work)
    ranked, people = friends_view(reader.work, me, day.day)
    names = dict(zip(people, tell_apart(list(people.values())), strict=True))

    def replay(user: int) -> Rewind:
        return Rewind(day.table if user == me.id and day.table else f"daily-{day.day}-{user}")

    places = [
        Place(
            _medal(row.place),
            names.get(row.user, _("Someone")),
            score_text(_, row.score),
            row.user == me.id,
            request=replay(row.user),
        )
        for at, row in enumerate(ranked)
        if at < _MOST_RANKED or row.user == me.id
    ]
    places += [Place("", _hard(_), score_text(_, day.par), False, request=replay(HARD))] if day.par else []
    label, switch = (_("🔕 No reminder"), "off") if day.reminds else (_("🔔 Remind me"), "on")
    bell = Button(label, Press("ranking", str(day.day), switch), stays=True)
    months = [_month(_, each, me.id) for each in my_rankings(reader.work, me, day.day)]
    return Sheet(daily_title(_, day.day), [Section(places=places, buttons=[bell]), *months])


def _month(_: Language, group: RankingView, me: int) -> Section:
    names = dict(zip(group.people, tell_apart(list(group.people.values())), strict=True))
    places = [
        Place(
            "",
            names.get(row.user, _("Someone")),
            _.plural("{n} point", "{n} points", row.points),
            row.user == me,
        )
        for at, row in enumerate(group.month)
        if at < _MOST_RANKED or row.user == me
    ]
    return Section(f"{group.title} · {month_name(_, group.day)}", places=places)


def cup_sheet(reader: Reader, cup: CupView) -> Sheet:
    _ = reader.language

    def place(row: CupRow) -> Place:
        state = _("🃏 still playing") if row.is_playing else _("🚪 dropped out") if row.is_out else ""
        note = " · ".join(filter(None, [state, _.plural("{n} point", "{n} points", row.points)]))
        medal = _medal(row.place) if cup.stage == "finished" else str(row.place)
        return Place(medal, row.name or _("Someone"), note, row.user == reader.actor.user)

    title, lines = cup.name, [_("This cup was called off.")] if cup.stage == "cancelled" else []
    if cup.stage == "playing":
        title += " · " + _("round {n} of {total}", n=cup.round, total=cup.length)
    if cup.ends:
        time = plain_moment(_, cup.ends, cup.now, reader.zone)
        lines = [_("⌛ This round ends by {time}. Then the stand-in finishes for everyone.", time=time)]
    return Sheet(title, [Section(lines=lines, places=list(map(place, cup.rows)))])
