"""One label for a person in a group. The first Alex stays Alex, and later ones get an initial or a number."""

from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.actions.league.documents import open_all
from tgbot.model.events import Announced, LobbyChanged, ProfileChanged, SeatTakenOver
from tgbot.model.group import Group
from tgbot.model.league.standings import League, Namesakes
from tgbot.model.player import Player, Profile
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.names import family_of, free_label


def name_in(player: Player, league: int | None) -> tuple[str, str]:
    """A first and a last name for `tell_apart`: their label in that group, if they have one."""
    label = player.labels.get(league or 0)
    return (label, "") if label else (player.profile.first, player.profile.last)


def give_labels(work: UnitOfWork, group: Group, players: Sequence[Player]) -> None:
    """To those who have none in this group yet."""
    if not group.has_labels:
        group.has_labels = True
        rows = [row for league in work.get_many(League, [group.first_id]) for row in league.all_time.rows]
        players = [*work.players(sorted(row.user for row in rows if row.user)), *players]
    _claim(work, group.first_id, [player for player in players if group.first_id not in player.labels])


def label_seats(work: UnitOfWork, table: Table) -> None:
    seats = {seat.user: seat for seat in table.seats if seat.user and not seat.label}
    for group in work.groups([table.home.chat] if seats and table.home.has_log else []):
        give_labels(work, group, players := work.players(seats))
        for player in players:
            seats[player.id].label = player.labels.get(group.first_id, "")


def take_labels(
    work: UnitOfWork, player: Player, leagues: Sequence[int], named: Profile | None = None
) -> None:
    """They are free for others. `named` is the profile from which they were made, if that has changed."""
    for namesakes in work.get_many(Namesakes, [_id(each, named or player.profile) for each in leagues]):
        namesakes.users = {look: user for look, user in namesakes.users.items() if user != player.id}
        if not namesakes.users:
            work.delete(namesakes)
    player.labels = {league: label for league, label in player.labels.items() if league not in leagues}


def _claim(work: UnitOfWork, league: int, players: Sequence[Player]) -> None:
    blanks = (Namesakes(_id(league, player.profile)) for player in players)
    families = {each.id: each for each in open_all(work, blanks)}
    for player in players:
        profile = player.profile
        if league not in player.labels and (family := families.get(_id(league, profile))):
            player.labels[league], look = free_label(profile.first, profile.last, family.users)
            family.users[look] = player.id


def _id(league: int, profile: Profile) -> str:
    return f"{league}:{family_of(profile.first, profile.last):x}"


on(LobbyChanged)(lambda work, changed: label_seats(work, changed.table))
on(Announced)(lambda work, announced: label_seats(work, announced.table))  # a deal need not follow a lobby


@on(SeatTakenOver)
def _keep_old_holders_label(work: UnitOfWork, taken: SeatTakenOver) -> None:
    if taken.old.label:
        *earlier, latest = taken.table.takeovers
        taken.table.takeovers = (*earlier, replace(latest, first=taken.old.label, last=""))


@on(ProfileChanged)
def _follow_name(work: UnitOfWork, changed: ProfileChanged) -> None:
    player, old = changed
    if not player.labels or (old.first, old.last) == (player.profile.first, player.profile.last):
        return
    take_labels(work, player, leagues := list(player.labels), old)
    for league in leagues:
        _claim(work, league, [player])
    for table, index in work.seats_of(player):
        table.seats[index].label = ""
        label_seats(work, table)
