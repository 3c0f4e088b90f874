"""Why one move is better than another: the traits that put it ahead, in a line."""

from typing import NamedTuple

from core.cards import Rank, show_rank
from core.computer.judgement import circumstances_of
from core.computer.levels import choose
from core.computer.lowest import value
from core.computer.normal import rows, situation_of, swap_weights
from core.computer.traits import Traits, play_traits
from core.computer.weights import PLAY_MODEL, score
from core.moves import Flip, Move, Play, Stack, Swap
from core.texts import N_
from core.view import View

TEXTS = {
    "swap_stronger": N_("Makes your face-up cards stronger for the end"),
    "swap_pair": N_("Face-up cards of one rank can leave in one turn"),
    "ready": N_("No swap would improve your face-up cards"),
    "flip": N_("Nobody knows these cards, so any will do"),
    "stuck": N_("You have nothing that can be played"),
    "only_play": N_("It is the only play that you have"),
    "stack": N_("Stacking gets cards out of your hand, and the turn stays yours"),
    "loop": N_("Tries something new, as the game is going in circles"),
    "close": N_("The best plays are about equal here"),
    "goes_out": N_("Gets rid of all your cards"),
    "keeps": N_("Keeps your {rank} for later"),
    "keeps_wild": N_("Keeps your {rank} for when nothing else fits"),
    "keeps_higher": N_("Low cards are the hardest to get rid of. Your {rank} can wait"),
    "keeps_another": N_("Keeps another {rank} for later"),
    "sheds_more": N_("Gets rid of more cards at once"),
    "empties": N_("Empties your hand"),
    "clears": N_("Clears your face-up cards"),
    "one_rank_left": N_("Leaves cards that can all go in one turn"),
    "only_wild": N_("Leaves you only wild cards to play"),
    "wild_finish": N_("You cannot go out on a wild card, so it does not leave one for last"),
    "burns": N_("Burns the pile, and you play again"),
    "leaves_pile": N_("Leaves the pile for someone else to pick up"),
    "again": N_("The turn comes straight back to you"),
    "dodges": N_("Takes the turn away from the next player"),
    "blocks": N_("The next player cannot beat it"),
    "may_block": N_("Is harder for the next player to beat"),
    "no_gift": N_("Picking up this pile could help the next player"),
    "stops_rival": N_("Makes it harder for the next player to run out of cards"),
    "draws_wild": N_("May cost the next player a wild card"),
    "holds_rival": N_("Makes it harder for the next player to get rid of low cards"),
    "safe": N_("Lowers your risk of picking up"),
    "good_pile": N_("This pile would not be bad to pick up"),
    "next_low": N_("May let you get rid of a low card next turn"),
    "blocks_next": N_("Prepares a card that the next player cannot beat"),
    "plays": N_("Gets rid of cards, and does not risk taking more"),
    "holds_back": N_("Keeps your cards for when you need them more"),
    "played_out": N_("It ended better when I played the game on from here, many times"),
}


class Reason(NamedTuple):
    code: str  # a key of `TEXTS`
    rank: Rank | None = None

    @property
    def text(self) -> str:
        """In English, to be translated and then formatted with `values`."""
        return TEXTS[self.code]

    @property
    def values(self) -> dict[str, str]:
        return {} if self.rank is None else {"rank": show_rank(self.rank)}

    def __str__(self) -> str:
        return self.text.format(**self.values)


class Hint(NamedTuple):
    move: Move
    reason: Reason


class _Theme(NamedTuple):
    """Traits that tell one story. Which way it goes depends on who has more of the first."""

    traits: str
    if_more: str | None
    if_less: str | None = None


# Any trait that is in no theme is about which cards go and which stay.
_THEMES = (
    _Theme("wins", "goes_out"),
    _Theme("wild_finish", None, "wild_finish"),
    _Theme("burning four burns_plain burns_low leads_low", "burns", "leaves_pile"),
    _Theme("again", "again"),
    _Theme("dodges", "dodges"),
    _Theme("blocks surely_blocks gives_plain gives_low gives_wild", "may_block", "no_gift"),
    _Theme("rival_wins", None, "stops_rival"),
    _Theme("rival_clears", None, "stops_rival"),
    _Theme("draws_wild draws_burn", "draws_wild"),
    _Theme("rival_sheds_low", None, "holds_rival"),
    _Theme("stuck takes_plain takes_low takes_wild", "good_pile", "safe"),
    _Theme("next_low", "next_low"),
    _Theme("blocks_next", "blocks_next"),
)
# A refill would make these untrue.
_WITHOUT_REFILL = (
    _Theme("empties", "empties"),
    _Theme("one_rank_left", "one_rank_left"),
    _Theme("only_wild", "only_wild"),
)


def hint(view: View, seed: int) -> Hint:
    """The move of `choose("normal", view, (), seed)`, and why."""
    move = choose("normal", view, (), seed)
    return Hint(move, _why_swap(view, move) if view.phase == "swap" else _why(view, move))


def why_better(view: View, better: Move, played: Move) -> Reason:
    """What a search's move has in its favour. The search itself gives no reasons."""
    if isinstance(better, Stack):
        return Reason("stack")
    if isinstance(better, Play) and isinstance(played, Play):
        return _lead_over(view, better, played) or Reason("played_out")
    if isinstance(better, Play) and not isinstance(played, Stack):
        return Reason("plays")
    return Reason("holds_back" if isinstance(played, Play) else "played_out")


def _why(view: View, move: Move) -> Reason:
    fitting = bytes(play.rank for play in view.legal if isinstance(play, Play))
    if isinstance(move, Flip):
        return Reason("flip")
    if isinstance(move, Stack):
        return Reason("stack")
    if not isinstance(move, Play):
        return Reason("loop" if fitting else "stuck")
    if len(fitting) == 1:
        return Reason("only_play")
    weights, plays = _weighed(view)
    second = max((play for play in plays if play != move), key=lambda play: score(weights, plays[play]))
    if score(weights, plays[second]) > score(weights, plays[move]):
        return Reason("loop")  # only a loop makes `normal` pass over its best play
    return _lead_over(view, move, second) or Reason("close")


def _weighed(view: View) -> tuple[dict[str, float], dict[Play, Traits]]:
    fitting = bytes(play.rank for play in view.legal if isinstance(play, Play))
    situation = situation_of(view)
    plays = {Play(*play): traits for play, traits in play_traits(view.rules, situation, fitting).items()}
    return PLAY_MODEL.weights(circumstances_of(view.rules, situation)), plays


def _lead_over(view: View, move: Play, second: Play) -> Reason | None:
    """The theme that speaks most for one play against another, if any does."""
    weights, plays = _weighed(view)
    mine, other = plays[move], plays[second]
    leads = _leads(weights, mine, other)
    reasons = []
    for theme in _THEMES if view.stock else _THEMES + _WITHOUT_REFILL:
        if theme.if_more == "next_low" and move.rank < second.rank:
            continue  # to a player, the point is the low card that goes now
        first, *_ = traits = theme.traits.split()
        lead = sum(leads.pop(trait, 0) for trait in traits)
        more = _amount(mine, first) - _amount(other, first)
        if more and (code := theme.if_more if more > 0 else theme.if_less):
            if code == "may_block" and situation_of(view).rival_ranks:
                code = "blocks"
            elif code == "empties" and not view.hand:
                code = "clears"
            reasons.append((lead, Reason(code)))
    reasons.append((sum(leads.values()), _why_these_cards(view, move, second)))
    lead, reason = max(reasons, key=lambda pair: pair[0])
    return reason if lead > 0 else None


def _leads(weights: dict[str, float], mine: Traits, other: Traits) -> dict[str, float]:
    """What each trait adds to the lead of one option over another."""
    return {trait: weights[trait] * (mine.get(trait, 0) - other.get(trait, 0)) for trait in mine | other}


def _amount(traits: Traits, name: str) -> float:
    return "burns_plain" in traits if name == "burning" else traits.get(name, 0)


def _why_these_cards(view: View, move: Play, second: Play) -> Reason:
    if move.count > second.count and value(view.rules, move.rank) >= value(view.rules, second.rank):
        return Reason("sheds_more")
    if move.rank == second.rank:
        return Reason("keeps_another", second.rank)
    spent, kept = view.rules.powers[move.rank], view.rules.powers[second.rank]
    if "wild" in kept and "wild" not in spent:
        return Reason("keeps_wild", second.rank)
    return Reason("keeps_higher" if move.rank < second.rank and not (spent or kept) else "keeps", second.rank)


def _why_swap(view: View, move: Move) -> Reason:
    if not isinstance(move, Swap):
        return Reason("ready")
    weights, traits = swap_weights(view), rows(view)
    best = max(traits.values(), key=lambda row: score(weights, row))
    leads = _leads(weights, best, traits[view.up])
    pairs = leads.pop("pairs")
    return Reason("swap_pair" if pairs > sum(leads.values()) else "swap_stronger")
