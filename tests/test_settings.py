import re
from pathlib import Path

import pytest

from tgbot.settings import Settings, SetupError, load_settings

TOKEN = "123456:secret-Token_0"
PLAIN = f"BOT_TOKEN={TOKEN}\nPORT=81\n"


@pytest.fixture
def load(tmp_path):
    def load(content=None, need_token=True, **environ):
        file = tmp_path / ".env"
        if content is not None:
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(environ, file, need_token=need_token)

    return load


def test_only_the_token_is_required(load):
    assert load(BOT_TOKEN=TOKEN) == Settings(TOKEN)
    with pytest.raises(SetupError, match=r"BOT_TOKEN is not set.*BotFather"):
        load()


def test_commands_that_need_no_token_ignore_it(load):
    assert load("BOT_TOKEN=paste here", need_token=False) == Settings("")


def test_every_setting_is_read(load):
    settings = load(
        BOT_TOKEN=TOKEN,
        REDIS_URL="rediss://:secret@cache:6380/2?ssl_cert_reqs=none",
        DATA_DIR="~/games",
        BOT_API_URL="http://127.0.0.1:8081/",
        WEBHOOK_URL="https://bot.example.org/secret",
        WEBHOOK_SECRET="secret_1-A",
        PORT="8080",
        METRICS_PORT="9100",
        OPERATOR_ID="42",
        ALLOWED_CHATS="-1001, -2;−3 -4,",
        SENDS_PER_SECOND="1000",
        CHAT_SENDS_PER_SECOND="0.5",
        GROUP_SENDS_PER_MINUTE="10",
    )
    assert settings == Settings(
        bot_token=TOKEN,
        redis_url="rediss://:secret@cache:6380/2?ssl_cert_reqs=none",
        data_dir=Path.home() / "games",
        bot_api_url="http://127.0.0.1:8081",
        webhook_url="https://bot.example.org/secret",
        webhook_secret="secret_1-A",
        port_given=True,
        metrics_port=9100,
        operator_id=42,
        allowed_chats=frozenset({-1001, -2, -3, -4}),
        sends_per_second=1000,
        chat_sends_per_second=0.5,
        group_sends_per_minute=10,
    )
    assert "secret" not in repr(settings)


def test_the_environment_wins_even_when_empty(load):
    assert load(PLAIN, PORT="82").port == 82
    assert load(PLAIN, PORT="") == Settings(TOKEN)


def test_quotes_left_in_the_environment_are_dropped(load):
    assert load(BOT_TOKEN=f'"{TOKEN}"\r').bot_token == TOKEN


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("\ufeff" + PLAIN).encode("utf-16-be"),
        ("# café\n" + PLAIN).encode("cp1252"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN + "\x1a",
        f"export BOT_TOKEN='{TOKEN}'\nexport PORT=\"81\"",
        f"\n  BOT_TOKEN = {TOKEN}\u00a0 # mine\n\n\t# note\nport=\t81\t\n",
        f"BOT_TOKEN=“{TOKEN}\u200b”\nPORT=81\nREDIS_PASSWORD=for-another-program",
        "BOT_TOKEN=\n" + PLAIN,
    ],
)
def test_the_file_is_read_as_people_save_it(load, content):
    assert load(content) == Settings(TOKEN, port=81, port_given=True)


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_dollars_in_a_password_stay(load, quote):
    url = "redis://:a$HOME${PORT}$$@cache"
    assert load(f"{PLAIN}REDIS_URL={quote}{url}{quote}").redis_url == url


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (TOKEN.encode(), "NAME=value"),
        (b"WEBHOOK_SECRET: secret", "NAME=value"),
        (b'WEBHOOK_SECRET="secret\nPORT="81"', "quotes closed"),
        (b"REDIS_ULR=redis://:secret@cache", "Did you mean REDIS_URL"),
        (b"DATA_DIR=caf\xe9", "UTF-8"),
        ("PORT=82".encode("utf-16-le"), "UTF-8"),
        (b"PORT=secret", "PORT must be"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(load, line, cause):
    with pytest.raises(SetupError, match=f"line 4: .*{cause}") as refusal:
        load(PLAIN.encode() + b"\n" + line)
    assert "secret" not in str(refusal.value).rpartition(".env")[2]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BOT_TOKEN", "hunter2"),
        ("BOT_TOKEN", "123:hunter2/x"),
        ("REDIS_URL", "cache:6379"),
        ("REDIS_URL", "redis://:hunter2/x@cache"),
        ("REDIS_URL", "redis://hunter2:1/x@cache"),
        ("REDIS_URL", "redis://hunter2:1?x@cache"),
        ("REDIS_URL", "redis://hunter2:1#x@cache"),
        ("REDIS_URL", "redis://cache/first"),
        ("DATA_DIR", "C:\new"),
        ("BOT_API_URL", "localhost:8081"),
        ("WEBHOOK_URL", "bot.example.org"),
        ("WEBHOOK_SECRET", "hunter2!"),
        ("WEBHOOK_SECRET", "x" * 257),
        ("PORT", "65536"),
        ("METRICS_PORT", "0"),
        ("OPERATOR_ID", "@mia"),
        ("ALLOWED_CHATS", "1001"),
        ("ALLOWED_CHATS", ","),
        ("SENDS_PER_SECOND", "0"),
        ("CHAT_SENDS_PER_SECOND", "nan"),
        ("GROUP_SENDS_PER_MINUTE", "inf"),
    ],
)
def test_a_bad_value_is_named_but_never_quoted(load, name, value):
    with pytest.raises(SetupError, match=f"^{name} must be .*$") as refusal:
        load(**{"BOT_TOKEN": TOKEN, name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("environ", "cause"),
    [
        ({"WEBHOOK_URL": "https://bot.example.org"}, "WEBHOOK_SECRET"),
        ({"METRICS_PORT": "81"}, "must differ"),
        ({"DYNO": "worker.1"}, "REDIS_URL is not set"),
    ],
)
def test_settings_that_do_not_go_together_are_refused(load, environ, cause):
    with pytest.raises(SetupError, match=cause):
        load(PLAIN, **environ)


def test_a_heroku_style_host_is_fine_with_its_own_redis(load):
    assert load(PLAIN, DYNO="worker.1", REDIS_URL="unix:///run/r.sock").redis_url == "unix:///run/r.sock"


def test_the_example_is_valid_as_it_is_and_with_every_line_switched_on(load):
    example = (Path(__file__).parents[1] / ".env.example").read_text()
    assert load(example, BOT_TOKEN=TOKEN) == Settings(TOKEN)
    assert load(re.sub(r"(?m)^#(?=[A-Z])", "", example), BOT_TOKEN=TOKEN).metrics_port == 9100


@pytest.mark.parametrize(
    "lines",
    [
        "DATA_DIR=${HOME}/games",
        'DATA_DIR="$HOME/games"',
        "DATA_DIR=${NONE:-/srv/mia}/games",
        "B=$HOME\nDATA_DIR=$B/games",
    ],
)
def test_variables_in_the_data_directory_are_expanded(load, lines):
    settings = load(PLAIN + lines, HOME="/srv/mia")
    assert (settings.data_dir, settings.warnings) == (Path("/srv/mia/games"), ())


def test_any_setting_may_be_just_another_variable(load):
    url = "redis://:a$HOME@cache"
    assert load(PLAIN + "REDIS_URL=${REDISCLOUD_URL}", REDISCLOUD_URL=url).redis_url == url


@pytest.mark.parametrize("value", ["${NOWHERE}/games", "${DATA_DIR}/games"])
def test_a_variable_that_is_not_set_is_refused(load, value):
    with pytest.raises(SetupError, match=r"line 3: DATA_DIR refers to a variable"):
        load(f"{PLAIN}DATA_DIR={value}")


def test_games_kept_under_an_unexpanded_name_are_not_left_behind(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("${HOME}/games/redis").mkdir(parents=True)
    settings = load(PLAIN + "DATA_DIR=${HOME}/games", HOME="/srv/mia")
    assert settings.data_dir == Path("${HOME}/games")
    assert "not expanded" in settings.warnings[0]


def test_an_unknown_setting_gets_a_warning_that_quotes_no_secret(load):
    in_environment = load(PLAIN, ALLOWED_GROUPS="-1", EDITOR="vi", REDIS_TLS_URL="x").warnings
    in_file, pasted = load(PLAIN + "ALLOWED_GROUPS=-1\naHVudGVyMg=").warnings

    assert in_environment == (in_file.partition("line 3: ")[2],)
    assert "ALLOWED_GROUPS is not a setting" in in_file
    assert "Did you mean ALLOWED_CHATS?" in in_file
    assert "line 4" in pasted
    assert "ahvudgvymg" not in pasted.lower()


@pytest.mark.parametrize(("text", "verify"), [("", True), ("TRUE", True), ("false", False), ("0", False)])
def test_checking_the_certificate_can_be_switched_off(load, text, verify):
    assert load(PLAIN, REDIS_TLS_VERIFY=text).redis_tls_verify is verify


@pytest.mark.parametrize(
    "url",
    ["https://cards.example.org", "https://example.org:8443/cards", "http://localhost", "http://[::1]:81"],
)
def test_the_public_address_is_kept_without_its_last_slash(load, url):
    settings = load(BOT_TOKEN=TOKEN, PUBLIC_URL=url + "/")
    assert (settings.public_url, settings.listens) == (url, True)


@pytest.mark.parametrize(
    "url",
    [
        "cards.example.org",
        "http://cards.example.org",
        "http://192.168.1.2",
        "https://cards",
        "https://example.org/?a=1",
        "https://me:secret@example.org",
    ],
)
def test_a_public_address_that_telegram_would_refuse_is_explained(load, url):
    with pytest.raises(SetupError, match="PUBLIC_URL must be like https://"):
        load(BOT_TOKEN=TOKEN, PUBLIC_URL=url)
