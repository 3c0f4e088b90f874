from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.timezones.absences import Absence, read_absence
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.moments import read_start, split_start

ATHENS = ZoneInfo("Europe/Athens")
# A Friday, two days before the clocks go forward.
NOW = datetime(2026, 3, 27, 15, 0, tzinfo=ATHENS).timestamp()

LENGTHS = {
    30: "30s|30 SECONDS|30 δευτερολεπτα|half a minute",
    30 * MINUTE: "30m|half an hour|μισή ώρα|30 λεπτα|30λ",
    90 * MINUTE: "1h30|1h30m|1 h 30|1.5 hours|1,5ω|1 hour and 30 minutes|an hour and a half|μιάμιση ώρα",
    12 * HOUR: "12h|12 ωρες|12 ώρες|12 ΩΡΕΣ|twelve hours|12 ores",
    2 * DAY: "a couple of days|δυο μέρες|1d24",
    3 * DAY: "3d|3 μερες|for 3 days|για τρεις ημέρες|3 days.",
    7 * DAY: "a week|week|1w|μια βδομάδα|μία εβδομάδα",
}
IN_MORE_LANGUAGES = {
    30: "30 сек|30с|полминуты|30 Sekunden|30 seg|medio minuto",
    30 * MINUTE: "полчаса|30 мин|eine halbe Stunde|media hora|meia hora|30 minutos",
    90 * MINUTE: "полтора часа|1ч30|anderthalb Stunden|una hora y media|hora y media|uma hora e meia",
    12 * HOUR: "12ч|12 часов|zwölf Stunden|12 Std.|doce horas|doze horas",
    2 * DAY: "двое суток|пару дней|zwei Tage|un par de días|dois dias",
    3 * DAY: "3д|на три дня|für 3 Tage|3T|tres días|por três dias",
    7 * DAY: "неделя|на неделю|eine Woche|una semana|uma semana|1 sem",
}


@pytest.mark.parametrize("seconds", LENGTHS)
def test_a_clear_length_has_one_reading(seconds):
    typed = f"{LENGTHS[seconds]}|{IN_MORE_LANGUAGES[seconds]}".split("|")
    assert {text: read_lengths(text) for text in typed} == {text: [seconds] for text in typed}


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("4η", [4 * HOUR, 4 * DAY]),
        ("3δ", [3, 3 * DAY]),
        ("5μ", [5 * MINUTE, 5 * DAY]),
        ("1:30", [90, 90 * MINUTE]),
    ],
)
def test_an_ambiguous_length_has_each_reading(text, readings):
    assert read_lengths(text) == readings


@pytest.mark.parametrize(
    "text", ["", "5", "h", "fives", "3 bananas", "-3d", "30s5", "1h 2h", "1 2", "9" * 99]
)
def test_what_is_no_length_has_no_reading(text):
    assert read_lengths(text) == []


@pytest.mark.parametrize(
    ("typed", "returns"),
    [
        ("until monday|till Mon|μέχρι τη Δευτέρα|ως δευτερα|this week|diese Woche", ["30 08:00"]),
        ("until next week|back on monday morning|until 30 March|until mar 30th", ["30 08:00"]),
        ("until the 30th|μέχρι 30 Μαρτίου|until 30/3|until 3/30|until 2026-03-30", ["30 08:00"]),
        ("until friday", ["03 08:00"]),
        ("until tomorrow|μεχρι αυριο|until the morning", ["28 08:00"]),
        ("tomorrow|αύριο", ["28 08:00", "29 08:00"]),
        ("today", ["28 08:00"]),
        ("until 18:30|until 6:30 pm", ["27 18:30"]),
        ("until 9", ["27 21:00", "28 09:00"]),
        ("until monday at 6pm|until 18:00 on monday", ["30 18:00"]),
        ("до понедельника|до пн|до 30 марта|до 30-го|до следующей недели", ["30 08:00"]),
        ("bis Montag|bis Mo|bis zum 30.|bis 30. März|bis 30.03.|bis 30.3.|bis nächste Woche", ["30 08:00"]),
        ("hasta el lunes|hasta el 30|hasta el 30 de marzo|hasta la semana que viene", ["30 08:00"]),
        ("até segunda-feira|até seg|até dia 30|até 30 de março", ["30 08:00"]),
        ("до завтра|до утра|bis morgen früh|hasta mañana por la mañana|até amanhã de manhã", ["28 08:00"]),
        ("до послезавтра|bis übermorgen|hasta pasado mañana|até depois de amanhã", ["29 08:00"]),
        ("до 6 вечера|bis 18 Uhr|hasta las 6 de la tarde|até às 18h|até as 18 horas", ["27 18:00"]),
        ("bis Montag um 18 Uhr|hasta el lunes a las 18|вернусь в понедельник в 18:00", ["30 18:00"]),
        ("до пятницы|bis Freitag|hasta el viernes|até sexta", ["03 08:00"]),
        ("until monday 9 am|until 9 am on monday", ["30 09:00"]),
        # A time in one language and a date in another.
        ("bis 01.04", ["28 01:04", "01 08:00"]),
        ("hasta mar 29", ["29 08:00"]),
        ("hasta mar 18", ["31 18:00", "18 08:00"]),
        ("until|until never|until 31 feb|banana", []),
    ],
)
def test_a_return_is_read_on_the_persons_own_clock(typed, returns):
    for text in typed.split("|"):
        absences = read_absence(text, NOW, "Europe/Athens", 8 * 60)
        assert [f"{datetime.fromtimestamp(each.until, ATHENS):%d %H:%M}" for each in absences] == returns, (
            text
        )
        assert all((each.since or NOW) + each.seconds == each.until for each in absences)


MONDAY = datetime(2027, 1, 11, 12, 0, tzinfo=ATHENS).timestamp()


def day(time):
    return f"{datetime.fromtimestamp(time, ATHENS):%d %H:%M}".removesuffix(" 08:00") if time else "now"


@pytest.mark.parametrize(
    ("typed", "stretches"),
    [
        (
            "until next tuesday|до следующего вторника|bis nächsten Dienstag|μέχρι την επόμενη Τρίτη"
            "|hasta el próximo martes|hasta el martes que viene|até a próxima terça|até terça que vem",
            "now-12, now-19",
        ),
        ("до следующей пятницы|μέχρι την άλλη Παρασκευή", "now-15, now-22"),
        ("until next monday|μέχρι την επόμενη εβδομάδα|this week|на этой неделе", "now-18"),
        ("until this friday|until friday this week|bis diesen Freitag|до этой пятницы", "now-15"),
        (
            "until friday next week|until next week on friday|bis Freitag nächster Woche"
            "|bis nächste Woche Freitag|μέχρι την Παρασκευή της επόμενης εβδομάδας"
            "|hasta el viernes de la semana que viene|até sexta-feira da próxima semana"
            "|до пятницы на следующей неделе",
            "now-22",
        ),
        ("until friday next week at 18:00", "now-22 18:00"),
        (
            "this weekend|for the weekend|dieses Wochenende|am Wochenende|αυτό το σαββατοκύριακο"
            "|este fin de semana|neste fim de semana|на выходные|в эти выходные",
            "16-18",
        ),
        ("next weekend|nächstes Wochenende", "16-18, 23-25"),
        ("until the weekend", "now-16"),
        ("until next weekend", "now-16, now-23"),
        ("next week|nächste Woche|на следующей неделе|la semana que viene", "now-18 12:00, 18-25"),
        ("friday|on friday|am Freitag", "now-15, 15-16"),
        (
            "friday to monday|from fri until mon|von Freitag bis Montag|από Παρασκευή μέχρι Δευτέρα"
            "|del viernes al lunes|de sexta até segunda|с пятницы до понедельника"
            "|15 to 18 january|vom 15. bis 18. Januar|с 15 по 18 января",
            "15-18",
        ),
        ("from today until tomorrow", "now-12"),
        ("friday 18:00 to sunday", "15 18:00-17"),
        ("until monday this week|banana to friday|10 to 15|until friday week", ""),
    ],
)
def test_on_a_monday_each_stretch_that_may_be_meant_is_read(typed, stretches):
    for text in typed.split("|"):
        absences = read_absence(text, MONDAY, "Europe/Athens", 8 * 60)
        assert ", ".join(f"{day(each.since)}-{day(each.until)}" for each in absences) == stretches, text


@pytest.mark.parametrize(("days_on", "stretches"), [(4, "now-18, 16-18"), (5, "now-18"), (6, "now-18")])
def test_a_weekend_that_is_at_hand_can_begin_now(days_on, stretches):
    absences = read_absence("this weekend", MONDAY + days_on * DAY, "Europe/Athens", 8 * 60)

    assert ", ".join(f"{day(each.since)}-{day(each.until)}" for each in absences) == stretches


@pytest.mark.parametrize(
    ("typed", "starts"),
    [
        ("20:00|at 20|8pm|um 20 Uhr|στις 20:00|a las 20|às 20h|в 20:00|tonight at 8", "11 20:00"),
        ("tonight|this evening|απόψε|heute Abend|esta noche|hoje à noite|сегодня вечером", "11 20:00"),
        ("8:30", "11 20:30, 12 08:30"),
        ("tomorrow 19:00|morgen um 19 Uhr|mañana a las 19|завтра в 19:00", "12 19:00"),
        ("friday night|sexta à noite", "15 20:00"),
        ("|8|4h|20h|20 seg|4 часа|4 horas|3 nights|friday|morgen|mañana|fives|25:00|the", ""),
    ],
)
def test_a_start_needs_an_hour(typed, starts):
    for text in typed.split("|"):
        assert ", ".join(map(day, read_start(text, MONDAY, "Europe/Athens"))) == starts, text


@pytest.mark.parametrize("text", ["tonight", "heute Abend"])
def test_late_in_the_evening_tonight_is_the_next_full_hour(text):
    assert [*map(day, read_start(text, MONDAY + 9.5 * HOUR, "Europe/Athens"))] == ["11 22:00"]


@pytest.mark.parametrize(
    ("text", "starts", "rest"),
    [("fives 90s tomorrow at 7pm", ["12 19:00"], "fives 90s"), ("fives 2 nights", [], "fives 2 nights")],
)
def test_a_start_is_found_among_other_words(text, starts, rest):
    found, others = split_start(text, MONDAY, "Europe/Athens")

    assert ([*map(day, found)], others) == (starts, rest)


@pytest.mark.parametrize(
    "text", ["3", "3d", "for 3 days", "3 μερες", "back in 3 days", "вернусь через 3 дня", "vuelvo en 3 días"]
)
def test_an_absence_may_be_a_length(text):
    assert read_absence(text, NOW, None, 8 * 60) == [Absence(3 * DAY)]


def test_a_word_that_is_a_length_and_a_weekday_has_both_readings():
    second, *days = read_absence("seg", NOW, "Europe/Athens", 8 * 60)

    assert second == Absence(1)
    assert [f"{datetime.fromtimestamp(day.until, ATHENS):%a}" for day in days] == ["Mon", "Tue"]


def test_any_text_gives_only_absences_that_lie_ahead():
    random = Random(1)
    pieces = [
        *"0139:/-.,² ٣ηδh\0",
        "until ",
        "mon ",
        "may ",
        "half ",
        "next ",
        " to ",
        "week ",
        "24",
        "pm",
        " and a half",
    ]
    texts = ["".join(random.choices(pieces, k=random.randint(1, 6))) for _ in range(3000)]
    absences = [each for text in texts for each in read_absence(text, NOW, "Asia/Tokyo", 0)]
    assert len(absences) > 100
    assert all(each.seconds >= 0 for each in absences)


@pytest.mark.parametrize(("text", "seconds"), [("1,5 days", 36 * HOUR), ("1,5h", 90 * MINUTE)])
def test_an_absence_may_have_a_decimal_comma(text, seconds):
    assert read_absence(text, NOW, None, 8 * 60) == [Absence(seconds)]


@pytest.mark.parametrize("fraction", [0.0000004, 0.0000006, 0.3])
def test_an_absence_that_begins_now_has_no_start_whatever_the_clock_reads(fraction):
    (absence,) = read_absence("until friday", MONDAY + fraction, "Europe/Athens", 8 * 60)

    assert absence.since is None
