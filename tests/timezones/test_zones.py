from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tgbot.timezones.local_names import local_names
from tgbot.timezones.place_index import FOLDER, areas, towns_named
from tgbot.timezones.places import read_location
from tgbot.timezones.spelling import name_key
from tgbot.timezones.zone_data import countries
from tgbot.timezones.zone_places import OTHER_NAMES, WELL_KNOWN
from tgbot.timezones.zones import is_fixed, is_zone, read_zone, tzinfo_of, zone_label, zones_at_hour
from tgbot.wording.language import LANGUAGES

WINTER = datetime(2026, 1, 15, 12, 30, tzinfo=UTC).timestamp()
SUMMER = datetime(2026, 7, 15, 12, 30, tzinfo=UTC).timestamp()

UNDERSTOOD = {
    "Europe/Athens": "Europe/Athens| europe/athens |athens|ΑΘΗΝΑ|Αθήνα|athina|Greece|Ελλάδα|ώρα Ελλάδας|🇬🇷"
    "|Θεσσαλονίκη|Europe/Thessaloniki|Athens, Greece|athens greece|EEST"
    "|GMT+2 Athens|Athens (UTC+3)|Θεσσαλονικη, Ελλάδα|I'm in Athens",
    "America/New_York": "new york|New_York|NYC|Νέα Υόρκη|EST|US/Eastern|Eastern Standard Time|Boston, USA"
    "|new york city|Portland, Maine|Portland, Maine, USA|Athens GA|Washington DC",
    "America/Chicago": "Chicago|Birmingham, Alabama|Paris, TX|paris texas",
    "America/Toronto": "London, Ontario|london on",
    "America/Denver": "New Mexico",
    "Europe/London": "London|Perth, Scotland|UK",
    "Pacific/Auckland": "NZT|New Zealand",
    "Asia/Tokyo": "Tokyo|東京|Osaka",
    "America/Sao_Paulo": "São Paulo|sao paulo|Rio de Janeiro",
    "Asia/Kolkata": "India|mumbai|Asia/Calcutta",
    "Europe/Kyiv": "kiev|Κίεβο|Ukraine",
    "Asia/Shanghai": "China|Beijing",
    "Europe/Berlin": "Germany|München|CET",
    "Europe/Amsterdam": "Europe/Amsterdam|the Netherlands",
    "Atlantic/Reykjavik": "Iceland",
    "Asia/Nicosia": "Κύπρος",
    "UTC+00:00": "UTC|gmt|UTC-0|Etc/UTC|GMT+0",
    "UTC+02:00": "UTC+2|utc + 2|+2|GMT+02:00|utc2|(UTC+02:00)|Etc/GMT-2|14:30|14.30|2:30 pm|2:30 μμ"
    "|2:30 μ.μ.|2.30P.M.|14:27|14:38|it's 14:30",
    "UTC-05:00": "GMT-5|GMT−5|-5|utc – 05|Etc/GMT+5|07:30|7:30 am|7:30 πμ",
    "UTC+05:30": "+5:30|+0530|+530|UTC+5.5|utc+5.30|18:00|6:00pm",
    "UTC+05:45": "+5:45|+5.75|18:15",
    "UTC-03:30": "-3:30|09:00",
    "UTC+12:00": "12:30 am|00:30",
}


@pytest.mark.parametrize("zone", UNDERSTOOD)
def test_what_people_type_is_understood(zone):
    typed = UNDERSTOOD[zone].split("|")
    assert {text: read_zone(text, WINTER) for text in typed} == {text: ([zone], True) for text in typed}


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("IST", {"Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"}),
        ("CST", {"America/Chicago", "Asia/Shanghai"}),
        ("USA", {"America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"}),
        ("Russia", {"Europe/Moscow", "Asia/Vladivostok"}),
        ("Georgia", {"Asia/Tbilisi", "America/New_York"}),
        ("Birmingham", {"Europe/London", "America/Chicago"}),
        ("Indiana", {"America/Indiana/Indianapolis", "America/Chicago"}),
        ("Granada", {"Europe/Madrid", "America/Managua"}),
        ("Santiago", {"America/Santiago", "Europe/Madrid"}),
        ("Τρίπολη", {"Africa/Tripoli", "Europe/Athens"}),
        ("Naples", {"Europe/Rome", "America/New_York"}),
        ("Σάμος", {"Europe/Athens"}),
        ("Tokkyo", {"Asia/Tokyo"}),
        ("nice", {"Europe/Paris"}),
        ("Paris, Nowhere", {"Europe/Paris"}),
        ("Smallville, Kansas", {"America/Chicago"}),
        ("GMT+5 Athens", {"UTC+05:00", "Europe/Athens"}),
        ("10:30", {"UTC-02:00", "UTC+10:00"}),
        ("12:30", {"UTC+00:00", "UTC+12:00"}),
        ("1430", {"UTC+02:00"}),
        ("18", {"UTC+05:30"}),
        ("01:30", {"UTC+13:00", "UTC-11:00"}),
        ("2:30", {"UTC+02:00", "UTC-10:00"}),
        ("2pm", {"UTC+01:00", "UTC+02:00"}),
    ],
)
def test_a_guess_is_a_question(text, choices):
    zones, certain = read_zone(text, WINTER)
    assert not certain
    assert choices <= set(zones)
    assert len(set(zones)) == len(zones) <= 8


@pytest.mark.parametrize(
    "text",
    ["", " ", "time", "thanks", "hello", "UTC+15", "+2:07", "+1:60", "25:00", "14:75", "14 am", "x" * 4096],
    ids=lambda text: text[:10],
)
def test_nonsense_is_not_understood(text):
    assert read_zone(text, WINTER) == ([], False)


def test_any_text_gives_only_zones():
    random = Random(1)
    pieces = [*"+-:./, 0129٣²\0\ud800", "utc", "etc/", "gmt", "pm", "athens", "usa", "🇦", "🇶"]
    texts = ["".join(random.choices(pieces, k=random.randint(1, 5))) for _ in range(1500)]
    zones = {zone for text in texts for zone in read_zone(text, SUMMER).zones}
    assert len(zones) > 10
    assert all(map(is_zone, zones))


def test_every_place_is_found_by_its_iana_name_and_by_its_labels():
    for zone in countries():
        assert read_zone(zone, WINTER) == ([zone], True)
        assert len(zone.encode()) <= 40
    for zone in WELL_KNOWN:
        for code in ("en", "el"):
            assert zone in read_zone(zone_label(zone, code), WINTER).zones
    assert set(OTHER_NAMES) <= set(countries())


@pytest.mark.parametrize(
    "junk", ["", "athens", "Europe", "../../etc/passwd", "zone.tab", "UTC+2", "UTC-00:00", "UTC+99:00", "\0"]
)
def test_only_the_stored_form_is_a_zone(junk):
    assert not is_zone(junk)
    with pytest.raises(ValueError, match="not a time zone"):
        tzinfo_of(junk)


def test_named_zones_follow_daylight_saving_and_offsets_do_not():
    def offsets(zone):
        moments = (datetime.fromtimestamp(now, tzinfo_of(zone)) for now in (WINTER, SUMMER))
        return [moment.utcoffset() / timedelta(hours=1) for moment in moments]

    assert offsets("Europe/Athens") == [2, 3]
    assert offsets("UTC-03:30") == [-3.5, -3.5]
    assert is_fixed("UTC-03:30") and is_fixed("Etc/GMT+5") and is_fixed("UTC")
    assert not is_fixed("Asia/Tokyo")


@pytest.mark.parametrize("now", [WINTER, WINTER - 1500, SUMMER, SUMMER + 1500, WINTER + 60 * 86400])
def test_every_hour_has_zones_and_every_well_known_clock_is_among_them(now):
    def clock(zone):
        return [datetime.fromtimestamp(now + day * 86400, tzinfo_of(zone)).time() for day in (0, 90, 180)]

    offered = [zones_at_hour(hour, now) for hour in range(24)]
    for hour, zones in enumerate(offered):
        assert 1 <= len(zones) <= 8
        assert {clock(zone)[0].hour for zone in zones} == {hour}
    for zone in WELL_KNOWN:
        assert clock(zone) in map(clock, offered[clock(zone)[0].hour])
    assert "Europe/Athens" in offered[clock("Europe/Athens")[0].hour]


def test_the_most_populous_zone_comes_first():
    assert zones_at_hour(18, WINTER)[0] == "Asia/Kolkata"
    assert zones_at_hour(8, SUMMER)[0] == "America/New_York"


@pytest.mark.parametrize(
    ("zone", "code", "label"),
    [
        ("Europe/Athens", "en", "Athens"),
        ("Europe/Athens", "el", "Αθήνα"),
        ("Europe/Kiev", "el-GR", "Κίεβο"),
        ("America/Argentina/Buenos_Aires", "", "Buenos Aires"),
        ("UTC+05:30", "el", "UTC+5:30"),
        ("UTC-05:00", "en", "UTC-5"),
        ("Etc/GMT+5", "en", "UTC-5"),
        ("UTC+00:00", "en", "UTC"),
    ],
)
def test_labels(zone, code, label):
    assert zone_label(zone, code) == label


@pytest.mark.parametrize(
    ("point", "zones", "certain"),
    [
        ((37.98, 23.72), {"Europe/Athens"}, True),
        ((-33.87, 151.21), {"Australia/Sydney"}, True),
        ((33.52, -86.81), {"America/Chicago"}, True),
        ((37.75, 26.98), {"Europe/Athens", "Europe/Istanbul"}, False),
        ((42.03, -8.64), {"Europe/Lisbon", "Europe/Madrid"}, False),
        ((-17.0, -179.5), {"Pacific/Fiji"}, False),
        ((0, -140), set(), False),
        ((float("nan"), 0), set(), False),
    ],
)
def test_a_location_is_certain_only_near_a_town_and_away_from_a_border(point, zones, certain):
    reading = read_location(*point, WINTER)
    assert (set(reading.zones), reading.certain) == (zones, certain)


def test_the_index_agrees_with_the_code_that_searches_it():
    lines = (FOLDER / "names.txt").read_text("utf-8").splitlines()
    assert lines == sorted(lines)
    for line in (*lines[::500], lines[-1]):
        key, *towns = line.split(" ")
        assert name_key(key) == key
        assert len(towns_named(key)) == len(towns)
    assert all(is_zone(area.zone) for area in areas())


def test_every_language_has_its_names_of_places_and_days():
    assert set(local_names()) == set(LANGUAGES), "run `make texts`"
    assert read_zone("Новосибирск", WINTER) == (["Asia/Novosibirsk"], True)


@pytest.mark.parametrize("word", ["oi", "nada", "normal", "solo", "hola", "nein"])
def test_an_everyday_word_of_another_language_sets_no_zone(word):
    assert not read_zone(word, WINTER).certain


def test_a_code_that_is_both_a_country_and_a_state_is_a_question():
    reading = read_zone("Salem, IN", WINTER)

    assert not reading.certain
    assert {countries()[zone] for zone in reading.zones} == {"IN", "US"}
