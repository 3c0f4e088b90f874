"""What is fitted. Each trait has a rough first guess at its weight, and the circumstances that may change it.

Every term costs games to fit and time to play, so a trait gets only the circumstances that were found to
matter. Their weights start at zero. To try a new trait or circumstance, name it here and fit again.
"""

from typing import TypeAlias

Terms: TypeAlias = dict[str, tuple[float, str]]

PLAY: Terms = {
    "height": (2, "early rival_up"),
    "height_squared": (-6, "stock early pile no_pile ranks wilds late rival_up rival_late leads"),
    "cheapest": (1, "early no_pile ranks wilds rival_hand rival_late crowd"),
    "passes_over": (-1, ""),
    "dearest": (0, "early ranks late crowd leads"),
    "extra": (2, "no_pile rival_hand rival_late crowd"),
    "extra_height": (-2, "stock early no_pile ranks rival_hand leads"),
    "splits": (-8, "wilds late crowd leads"),
    "splits_height": (4, "stock early ranks rival_hand"),
    "in_pile": (0, "stock pile rival_late"),
    "rival_has": (0, ""),
    "wild": (-8, "early pile rival_hand"),
    "reset": (2, "pile late"),
    "lower": (-3, "ranks"),
    "burn": (-5, ""),
    "attack": (-3, ""),
    "other_wild": (0, "rival_late"),
    "extra_wild": (-1, "stock crowd"),
    "last_wild": (0, "rival_hand"),
    "empties": (5, "late"),
    "one_rank_left": (0, "stock"),
    "only_wild": (2, ""),
    "wild_finish": (-10, ""),
    "low_left": (0, "no_pile ranks crowd"),
    "top_left": (1, "leads"),
    "no_high_left": (0, "early"),
    "four": (4, ""),
    "burns_plain": (0, "early wilds"),
    "burns_low": (0, ""),
    "leads_low": (2, ""),
    "again": (0, ""),
    "dodges": (0, ""),
    "blocks": (2, "no_pile wilds rival_hand rival_up leads"),
    "surely_blocks": (2, "pile rival_up"),
    "gives_plain": (3, "stock rival_hand rival_up rival_late"),
    "gives_low": (3, ""),
    "gives_wild": (-2, ""),
    "draws_wild": (2, "late rival_hand"),
    "draws_burn": (0, ""),
    "rival_sheds_low": (-2, "pile ranks wilds rival_hand rival_up rival_late crowd"),
    "rival_clears": (-3, "late leads"),
    "rival_wins": (-10, "late crowd"),
    "stuck": (-1, "ranks"),
    "takes_plain": (-2, ""),
    "takes_low": (-3, ""),
    "takes_wild": (0, ""),
    "next_low": (1, "early ranks late crowd"),
    "blocks_next": (4, ""),
}

SWAP: Terms = {
    "heights": (1, "long crowd"),
    "bottom": (6, "leads"),
    "top": (4, ""),
    "pairs": (4, "long crowd"),
    "hand_pairs": (0, "leads"),
    "no_wild": (0, ""),
    "reset_up": (2, ""),
    "lower_up": (4, ""),
    "burn_up": (6, ""),
    "attack_up": (4, ""),
    "other_wild_up": (2, ""),
}
