"""What the page and the server say to each other, as JSON. `static/protocol.d.ts` is the page's copy."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

HIDDEN = "?"  # a card that the reader cannot see; any other is in the record's notation

TableId: TypeAlias = Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]
Word: TypeAlias = Annotated[str, Meta(max_length=64)]


class Message(Struct, frozen=True, tag=str.lower, tag_field="type"):
    pass


# From the page.


class Hello(Message, frozen=True):
    launch: str
    language: Word = "en"  # the device's, for telling it that its launch data is no good
    zone: Word = ""


class Home(Message, frozen=True):
    """Show my games."""


class Open(Message, frozen=True):
    table: TableId
    told: Annotated[int, Meta(ge=0)] | None = None  # from the last frame before a lost connection


class Daily(Message, frozen=True):
    """Open my table of today's deal, which is dealt if need be."""


class Rewind(Message, frozen=True):
    """Show a finished game's replay. Anyone's daily deal goes by `daily-<date>-<user>`."""

    table: TableId


class Look(Message, frozen=True):
    """The page's heartbeat. `token` names the decision that is on the screen."""

    visible: bool
    token: Word = ""


class Move(Message, frozen=True):
    table: TableId
    token: Word
    move: Word
    snap: bool = False


class Say(Message, frozen=True):
    table: TableId
    text: str


class Press(Message, frozen=True):
    """Any other button. The server wrote it, and the page sends it back as it is."""

    button: Word
    table: TableId | None = None  # or a daily deal's date
    value: Word = ""


Request: TypeAlias = Hello | Home | Open | Daily | Rewind | Look | Move | Say | Press


# Parts of frames.


class Share(Message, frozen=True):
    """The page does this itself, through Telegram."""

    link: str
    text: str


class Button(Struct, frozen=True):
    label: str
    request: Request | Share
    style: Literal["plain", "primary", "danger", "chosen"] = "plain"
    stays: bool = False  # its sheet stays open, and the answer replaces it


class Choice(Struct, frozen=True):
    """A legal move. `slots` are the cards to pick for it, like `hand:2`, `up:0` or `down:1`."""

    kind: Literal["play", "flip", "stack", "swap", "snap", "draw", "pickup", "ready"]
    slots: list[str]
    label: str
    request: Move


class SeatCards(Struct, frozen=True):
    hand: list[str]
    up: list[str]
    down: list[str]
    note: str  # ready, out or left


class Board(Struct, frozen=True):
    seats: list[SeatCards]
    stock: int
    pile: list[str]
    burned: int
    turn: int | None
    direction: int
    takes: str  # what goes on the pile, in words


class Carried(Message, frozen=True):
    """Cards go from one place to another: `pile`, `stock`, `burned`, or a seat's zone like `hand:2`."""

    cards: list[str]
    source: str
    target: str
    with_next: bool = False  # the next event happens at the same time


class Effect(Message, frozen=True):
    name: Literal["deal", "open", "burn", "miss", "reverse", "skip", "snap", "out", "say"]
    seat: int | None = None
    text: str = ""


class Step(Struct, frozen=True):
    """One entry of the journal: what to animate, what to say, and the board afterwards."""

    events: list[Carried | Effect]
    text: str
    board: Board
    mark: str = ""  # in a replay, what the reader's review says of the next move


class Person(Struct, frozen=True):
    name: str
    face: str  # an initial, or an emoji
    absence: str = ""


class Clock(Struct, frozen=True):
    seat: int
    until: float | None
    length: int | None


class Place(Struct, frozen=True):
    """A row of a result or a ranking."""

    medal: str
    name: str
    note: str
    is_mine: bool
    seat: int | None = None
    request: Request | None = None


class Result(Struct, frozen=True):
    headline: str
    won: bool
    places: list[Place]
    lines: list[str] = []


class Row(Struct, frozen=True):
    title: str
    text: str
    request: Request
    waits: bool = False


class Section(Struct, frozen=True):
    title: str = ""
    lines: list[str] = []
    cards: list[str] = []
    places: list[Place] = []
    buttons: list[Button] = []


# From the server.


class Welcome(Message, frozen=True):
    language: str
    texts: dict[str, str]


class Games(Message, frozen=True):
    open: list[Row]
    finished: list[Row]
    buttons: list[Button]


class Table(Message, frozen=True):
    """All that is true of a table now. `steps` lead from `before`, or else from the last frame, to it."""

    id: str
    title: str
    me: int | None
    people: list[Person]
    powers: dict[str, str]  # by rank
    board: Board | None  # None before the deal
    status: str
    note: str  # for the reader alone: a rule that is new to them, or what will be played for them
    clocks: list[Clock]
    token: str
    choices: list[Choice]
    buttons: list[Button]
    menu: list[Button]
    reactions: list[Button]
    longest_remark: int  # 0 where the reader may not talk
    result: Result | None
    told: int = 0
    latest: str = ""  # the last step's text
    before: Board | None = None
    steps: list[Step] = []
    now: float = 0


class Replay(Message, frozen=True):
    id: str
    title: str
    me: int | None
    people: list[Person]
    powers: dict[str, str]
    steps: list[Step]
    status: str
    buttons: list[Button]


class Sheet(Message, frozen=True):
    title: str
    sections: list[Section]


class Answer(Message, frozen=True):
    """Ends each move, remark and press. `move` is a hint's."""

    text: str = ""
    move: str = ""


class Goodbye(Message, frozen=True):
    """The socket closes, and trying again would not help."""

    text: str


Frame: TypeAlias = Welcome | Games | Table | Replay | Sheet | Answer | Goodbye
