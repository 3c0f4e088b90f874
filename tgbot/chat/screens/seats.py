"""What a latecomer is offered, the question to the host, and the news for a seat's old holder."""

from html import escape

from tgbot.chat.buttons.lobby import NewGameAnyway, Subscribe
from tgbot.chat.buttons.seats import AnswerSeatRequest, TakeSeat
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.model.takeover import SeatRequest
from tgbot.names import tell_apart
from tgbot.views.seats import SeatOffer
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels, table_label
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs


def offer_screen(offer: SeatOffer) -> Screen:
    table, labels = offer.table, Labels(offer.table)
    _, asked_for = labels.language, {each.seat for each in offer.requests if not each.declined}
    free = [seat for seat in offer.seats if seat not in asked_for]
    if free:
        seats = lines(
            bold(_("The cards are dealt, but you can take over a seat.")),
            *(_seat_line(labels, table, seat) for seat in free),
            _("You would play for fun: the league counts the game only for those who were dealt in."),
        )
    else:
        seats = "" if asked_for else _("The cards are dealt, and no seat is free.")
    requests = lines(*(_request_line(labels, offer, each) for each in offer.requests))
    text = lines(table_label(_, table), paragraphs(seats, requests))
    take = [
        [
            Button(
                _("Take over from {name}", name=labels.plain_names[seat]),
                TakeSeat(table.id, seat, offer.seats[seat]).data,
            )
        ]
        for seat in free
    ]
    next_game = Button(_("🔔 Tell me of the next game"), Subscribe().data)
    return Screen(
        text, [*_answers(_, offer), *take, [Button(_("New game"), NewGameAnyway().data)], [next_game]]
    )


def question_screen(offer: SeatOffer) -> Screen:
    labels = Labels(offer.table)
    asked = [_request_line(labels, offer, each) for each in offer.requests if not each.declined]
    return Screen(lines(bold(labels.title), *asked), _answers(labels.language, offer))


def seat_lost_screen(_: Language, table: TableView, seat: int) -> Screen:
    labels = Labels(table, _)
    return Screen(
        lines(
            bold(labels.title),
            _(
                "The stand-in played for you for a day or more, so {name} took your seat.",
                name=labels.names[seat],
            ),
            _("The game still counts as yours, as it did with the stand-in."),
        )
    )


def _seat_line(labels: Labels, table: TableView, seat: int) -> str:
    _ = labels.language
    cards = _.plural("{n} card", "{n} cards", table.view.seats[seat].size)
    note = "" if table.seats[seat].computer else _("the stand-in plays, so I will ask first")
    return " · ".join(filter(None, [labels.names[seat], cards, note]))


def _request_line(labels: Labels, offer: SeatOffer, request: SeatRequest) -> str:
    _, asker, holder = labels.language, escape(_asker(request), quote=False), labels.names[request.seat]
    if request.declined:
        return _("{name} asked to take over from {holder}, and the answer was no.", name=asker, holder=holder)
    asks = _("🪑 {name} asks to take over from {holder}, who is absent.", name=asker, holder=holder)
    if offer.host is None:
        return f"{asks} {_('The host is absent, so another player or a group admin has to answer.')}"
    return f"{asks} {_('{name}, do you agree?', name=labels.names[offer.host])}"


def _answers(_: Language, offer: SeatOffer) -> Keyboard:
    def answer(request: SeatRequest) -> list[Button]:
        about = offer.table.id, request.seat, request.user
        agree = _("Let {name} play", name=_asker(request))
        return [
            Button(agree, AnswerSeatRequest(*about, "yes").data, "success"),
            Button(_("No"), AnswerSeatRequest(*about, "no").data),
        ]

    return [answer(each) for each in offer.requests if not each.declined]


def _asker(request: SeatRequest) -> str:
    return tell_apart([(request.first, request.last)])[0]
