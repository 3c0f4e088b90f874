"""`shithead review`: where one seat of a recorded game had a clearly better play."""

from pathlib import Path
from typing import Annotated

import typer


def review(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A game's record.", readable=False)],
    seat: Annotated[int, typer.Option(help="Whose play to review. The first seat is 0.")],
    seed: Annotated[int, typer.Option(help="The same seed gives the same review.")] = 0,
) -> None:
    """Show at most three moves where another play was clearly better, from what the seat knew then."""
    from core.cards import show_cards
    from core.computer import review as reviews
    from tgbot.cli.record_files import BAD_INPUT, fail, opened_record

    with opened_record(path) as record:
        if seat not in range(seats := len(record.start.seats)):
            fail(f"{path}: there is no seat {seat}: the seats are 0 to {seats - 1}", BAD_INPUT)
        findings = reviews.review(record, seat, seed)
    if not reviews.has_choices(record, seat):
        print(f"Seat {seat} had no choice to make.")
    elif not findings:
        print(f"Nothing stands out in the play of seat {seat}.")
    aim = "to win" if reviews.goal(record) == "win" else "not to come last"
    for finding in findings:
        seen = reviews.view_before(record, finding.move_index)
        zones = {"hand": seen.hand, "face up": seen.up, "pile": seen.pile}
        cards = "; ".join(f"{name} {show_cards(cards) or 'none'}" for name, cards in zones.items())
        print(f"Move {finding.move_index + 1}: {cards}")
        print(f"  played: {finding.played!s:12} about {finding.played_chance:.0%} {aim}")
        print(f"  better: {finding.better!s:12} about {finding.better_chance:.0%}")
        print(f"  why:    {finding.reason}")
