"""The daily deal: a result, the replays, the reminder and a group's ranking."""

from collections.abc import Iterable
from datetime import date
from urllib.parse import quote

from core.cards import show_cards
from core.daily import PLAYER
from core.events import Readied
from tgbot.chat.buttons.daily import DailyReplay, DailyReplays, DailyResult, PlayDaily, RemindDaily, StopDaily
from tgbot.chat.buttons.league import ReviewGame
from tgbot.chat.screen import Button, Screen, bot_link, rows
from tgbot.chat.screens.league.words import Names
from tgbot.model.daily import HARD
from tgbot.views.daily import DayView, Ranked, RankingView
from tgbot.views.league import People
from tgbot.views.moments import Moment
from tgbot.views.table_view import TableView
from tgbot.wording.daily import DAILY_LINK, month_name, par_text, score_text, share_line, streak_text
from tgbot.wording.labels import LEVEL_NAMES, Labels, daily_title
from tgbot.wording.language import Language
from tgbot.wording.story import Narrator
from tgbot.wording.text import bold, lines, paragraphs

_DAY_ROWS, _MONTH_ROWS = 20, 12
_REPLAYS_A_PAGE = 6
_TURNS_A_PAGE = 5
_MOST_LINES_A_TURN = 30  # after giving up, the computers play on for long


def result_screen(_: Language, view: DayView, bot: str) -> Screen:
    day, score = view.day, view.score
    assert score
    mark = "" if score.cards or score.gave_up else " 🏆"
    text = lines(
        _heading(_, day),
        bold(_("You: {result}", result=score_text(_, score))) + mark,
        par_text(_, view.par) if view.par else "",
        streak_text(_, view.streak),
    )
    link, line = (quote(each, safe="") for each in (bot_link(bot, DAILY_LINK), share_line(_, day, score)))
    buttons = [
        Button(_("Share"), style="primary", url=f"https://t.me/share/url?url={link}&text={line}"),
        Button(_("Replays"), DailyReplays(day).data),
        *([Button(_("Review my game"), ReviewGame(view.table).data)] if view.table else []),
        _bell(_, view.reminds, day),
    ]
    return Screen(text, rows(buttons, 2))


def reminder_screen(_: Language) -> Screen:
    return Screen(_("🗓 Today's daily deal is waiting for you."), [[_play(_), _bell(_, True)]])


def replays_screen(_: Language, view: DayView, friends: list[Ranked], people: People, offset: int) -> Screen:
    names, day = Names(_, people), view.day
    offset = offset if 0 <= offset < len(friends) else 0
    shown, after = friends[offset : offset + _REPLAYS_A_PAGE], offset + _REPLAYS_A_PAGE
    games = [_replay(names.plain(row.user), day, row.user) for row in shown]
    games += [_replay(_hard(_), day, HARD)] if view.par else []
    way = [Button(_("Back"), DailyResult(day).data)]
    if len(friends) > _REPLAYS_A_PAGE:
        way.append(Button("▶", DailyReplays(day, after if after < len(friends) else 0).data))
    text = paragraphs(lines(_heading(_, day), *_ranking(_, names, shown)), _("Whose game shall I replay?"))
    return Screen(text, [*rows(games, 2), way])


def replay_screen(_: Language, table: TableView, moments: Iterable[Moment], user: int, page: int) -> Screen:
    """A few of the player's turns, each under the cards that they chose from."""
    labels, day = Labels(table, _), date.fromisoformat(table.home.day)
    narrator, turns = Narrator(table, labels=labels), [list[str]()]
    for moment in moments:
        if any(isinstance(event, Readied) and event.seat == PLAYER for event in moment.entry.events):
            turns[0].append(_("Face up: {cards}", cards=show_cards(moment.after.revealed[PLAYER].up)))
        elif moment.entry.seat == PLAYER and moment.before.game.turn == PLAYER:
            hand, up, _down = moment.before.revealed[PLAYER]
            turns.append([bold(f"{len(turns)}. {show_cards(hand or up)}".rstrip())])
        turns[-1] += narrator.lines(moment.entry) if moment.entry.move else []
    pages = range(1, max(len(turns), 2), _TURNS_A_PAGE)
    page = page if 0 <= page < len(pages) else 0
    shown = turns[pages[page] if page else 0 : pages[page] + _TURNS_A_PAGE]
    told = (lines(*turn[:_MOST_LINES_A_TURN], "…" * (len(turn) > _MOST_LINES_A_TURN)) for turn in shown)
    way = [Button("◀", DailyReplay(day, user, page - 1).data)] if page else []
    way.append(Button(_("Back"), DailyReplays(day).data))
    way += [Button("▶", DailyReplay(day, user, page + 1).data)] if page + 1 < len(pages) else []
    heading = f"{_heading(_, day)} · {labels.names[PLAYER]} · {page + 1}/{len(pages)}"
    return Screen(paragraphs(heading, *told), [way])


def ranking_screen(_: Language, view: RankingView, is_closed: bool) -> Screen:
    names = Names(_, view.people)
    today = _ranking(_, names, view.rows[:_DAY_ROWS]) + ["…"] * (len(view.rows) > _DAY_ROWS)
    leaders = [f"{names.of(row.user)}\u00a0{row.points}" for row in view.month[:_MONTH_ROWS]]
    month = lines(
        f"{bold(month_name(_, view.day))}: {' · '.join(leaders)}",
        "" if is_closed else f"<i>{_('A point for each deal finished, and one for each player beaten.')}</i>",
    )
    invitation = _("The same cards for everyone, once, against two computers. Who goes out soonest?")
    text = paragraphs(lines(_heading(_, view.day), *(today or [invitation])), month if leaders else "")
    return Screen(text, [] if is_closed else [[_play(_), Button(_("Switch off"), StopDaily().data)]])


def _heading(_: Language, day: date) -> str:
    return f"🗓 {bold(daily_title(_, day))}"


def _hard(_: Language) -> str:
    return f"🤖 {_(LEVEL_NAMES['hard'])}"


def _ranking(_: Language, names: Names, ranked: list[Ranked]) -> list[str]:
    return [f"{row.place}. {names.of(row.user)}: {score_text(_, row.score)}" for row in ranked]


def _replay(label: str, day: date, user: int) -> Button:
    return Button(label, DailyReplay(day, user).data, app=f"replay=daily-{day}-{user}")


def _play(_: Language) -> Button:
    return Button(_("Play today's"), PlayDaily().data, "primary")


def _bell(_: Language, reminds: bool, day: date | None = None) -> Button:
    if reminds:
        return Button(_("🔕 No reminder"), RemindDaily("off", day).data)
    return Button(_("🔔 Remind me"), RemindDaily("on", day).data)
