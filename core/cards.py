"""Cards and their notation. A card is a small number and a run of cards is `bytes`: frozen, and quick."""

from typing import TypeAlias

Rank: TypeAlias = int
Card: TypeAlias = int
Cards: TypeAlias = bytes

RANK_LETTERS = "23456789TJQKAX"
SUIT_LETTERS = "hdsc"
RANKS = range(len(RANK_LETTERS))
JOKER: Rank = RANK_LETTERS.index("X")
JOKER_CARD: Card = JOKER * 4

# `rank_of` as a table, for the loops where a call would cost too much.
RANK_OF = bytes(card // 4 for card in range(256))


class NotationError(ValueError):
    """Text that is not a card, a rank or a move."""


def rank_of(card: Card) -> Rank:
    return RANK_OF[card]


def first_card(rank: Rank) -> Card:
    """The card of this rank that sorts first."""
    return rank * 4


def suit_of(card: Card) -> int:
    return card % 4


def ranks_of(cards: Cards) -> bytes:
    return cards.translate(RANK_OF)


def is_red(card: Card) -> bool:
    return card != JOKER_CARD and suit_of(card) < 2


def in_order(cards: Cards) -> Cards:
    """Low ranks first, and within a rank the order in which suits are played."""
    return bytes(sorted(cards))


def take(cards: Cards, rank: Rank, count: int) -> tuple[Cards, Cards] | None:
    """Split ordered cards into the first `count` of a rank and the rest, or None if there are too few."""
    ranks = cards.translate(RANK_OF)
    if not 0 < count <= ranks.count(rank):
        return None
    first = ranks.index(rank)
    return cards[first : first + count], cards[:first] + cards[first + count :]


def pack(packs: int, jokers: bool) -> Cards:
    return (bytes(range(JOKER_CARD)) + bytes([JOKER_CARD] * 2 * jokers)) * packs


def parse_ranks(text: str) -> list[Rank]:
    """Read `77`, `t` or `1010`."""
    letters = text.upper().replace("10", "T")
    if not letters or not set(letters) <= set(RANK_LETTERS):
        raise NotationError(f"{text!r} is not a rank: ranks are {' '.join(RANK_LETTERS)}")
    return [RANK_LETTERS.index(letter) for letter in letters]


def parse_rank(text: str) -> Rank:
    ranks = parse_ranks(text.strip())
    if len(ranks) > 1:
        raise NotationError(f"{text!r} is not one rank")
    return ranks[0]


def parse_card(text: str) -> Card:
    """Read `Th`, and what people type for it: `TH`, `10h`, `10♥`."""
    plain = text.replace("\ufe0f", "").translate(str.maketrans("♥♦♠♣🃏", "hdscX")).replace("10", "T")
    if plain.upper() == "X":
        return JOKER_CARD
    if (
        len(plain) != 2
        or plain[0].upper() not in RANK_LETTERS[:JOKER]
        or plain[1].lower() not in SUIT_LETTERS
    ):
        raise NotationError(f"{text!r} is not a card: write cards like 7h, Ts or X")
    return first_card(RANK_LETTERS.index(plain[0].upper())) + SUIT_LETTERS.index(plain[1].lower())


def parse_cards(text: str) -> Cards:
    return bytes(map(parse_card, text.replace(",", " ").split()))


def write_card(card: Card) -> str:
    return "X" if card == JOKER_CARD else RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[suit_of(card)]


def write_cards(cards: Cards) -> str:
    return " ".join(map(write_card, cards))


def show_rank(rank: Rank) -> str:
    """A rank as players see it."""
    return {"T": "10", "X": "🃏"}.get(RANK_LETTERS[rank], RANK_LETTERS[rank])


def show_card(card: Card) -> str:
    return _FACES[card]


def show_cards(cards: Cards) -> str:
    return " ".join([_FACES[card] for card in cards])


_FACES = [show_rank(rank_of(card)) + "♥♦♠♣"[suit_of(card)] for card in range(JOKER_CARD)] + ["🃏"]
