"""Joining the two halves of a group that was taken for a new one after its upgrade to a supergroup."""

from itertools import count

from msgspec.structs import asdict, replace

from tgbot.actions.league import labels
from tgbot.actions.league.merging import merge_leagues
from tgbot.actions.rules.sets import book_of
from tgbot.model.events import GroupsMerged, RuleSetsChanged
from tgbot.model.group import Group, Style
from tgbot.model.invitations import Invitee, Subscribers
from tgbot.model.rule_sets import RuleBook, RuleLink
from tgbot.model.unit_of_work import UnitOfWork

_SETTINGS = ("rules", "slow_clock", "live_clock", "host", "last_game", "brisk", "zone")


def merge_groups(work: UnitOfWork, group: Group, newer: Group) -> None:
    """What has been chosen since the upgrade stands, and the rest is as it was before."""
    _merge_rule_sets(work, group, newer)
    style = {name: value for name, value in asdict(newer.style).items() if value != getattr(Style(), name)}
    # The newer one only took the language of whoever wrote first, unless they have played in it.
    style["language"] = (newer if newer.games else group).style.language
    group.style = replace(group.style, **style)
    for name in _SETTINGS:
        if (value := getattr(newer, name)) != getattr(Group(0), name):
            setattr(group, name, value)
    labels.give_labels(work, group, [])
    seated = [user for table in work.tables(newer.tables) for user in table.users]
    users = list(dict.fromkeys([*merge_leagues(work, group), *seated]))
    players = work.players(users)
    for player in players:
        labels.take_labels(work, player, [newer.id])
    labels.give_labels(work, group, players)
    _merge_tables(work, group, newer)
    _merge_invitations(work, group, users)
    group.games += newer.games
    work.tell(GroupsMerged(group))


def _merge_tables(work: UnitOfWork, group: Group, newer: Group) -> None:
    """Those that people can see keep their numbers."""
    group.tables = group.tables + newer.tables
    tables, taken = work.tables(group.tables), set()
    for table in reversed(tables):
        table.number = next(number for number in count(table.number) if number not in taken)
        taken.add(table.number)
        table.style, table.has_company = group.style, table.has_company or len(tables) > 1
        for seat in table.seats:
            seat.label = ""
        labels.label_seats(work, table)
    work.tell(RuleSetsChanged([table for table in tables if table.stage == "lobby"]))


def _merge_rule_sets(work: UnitOfWork, group: Group, newer: Group) -> None:
    """All are kept, even if that is more than could be made."""
    book, later = book_of(work, group), book_of(work, newer)
    for rule_set in later.sets:
        is_default = rule_set.id == later.default
        if book.find(rule_set.id):
            rule_set.id = work.token(4)
        names = {each.name.casefold() for each in book.sets}
        numbered = (f"{rule_set.name} {n}" if n > 1 else rule_set.name for n in count(1))
        rule_set.name = next(name for name in numbered if name.casefold() not in names)
        book.sets.append(rule_set)
        book.default = rule_set.id if is_default else book.default
        for link in work.get_many(RuleLink, [rule_set.link] if rule_set.link else []):
            link.owner, link.set_id = book.id, rule_set.id
    book.pending = later.pending or book.pending
    if book.sets:
        work.add(book)
    work.delete(RuleBook(newer.id))


def _merge_invitations(work: UnitOfWork, group: Group, users: list[int]) -> None:
    """What somebody has said or done since the upgrade stands."""
    first, second = group.first_id, group.id
    earlier, later = (work.get(Subscribers, each) or Subscribers(each) for each in (first, second))
    present = dict.fromkeys([*users, *later.users, *later.played])
    for known in work.get_many(Invitee, dict.fromkeys([*present, *earlier.users, *earlier.played])):
        lists = known.muted, known.rematches_only, known.gone_from
        if any(second in circles for circles in lists):
            earlier.users = [user for user in earlier.users if user != known.id]
        has_chosen = known.id in later.users or second in (*known.muted, *known.rematches_only)
        for circles, is_outdated in zip(lists, (has_chosen, has_chosen, known.id in present), strict=True):
            kept = (
                first if each == second else each for each in circles if not (is_outdated and each == first)
            )
            circles[:] = dict.fromkeys(kept)
    earlier.users = list(dict.fromkeys([*earlier.users, *later.users]))
    earlier.played = {
        user: at for user, at in earlier.played.items() if user not in later.played
    } | later.played
    work.add(earlier)
    work.delete(later)
