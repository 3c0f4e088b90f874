"""Launch data, signed here as Telegram's docs say."""

import hashlib
import hmac
from urllib.parse import quote, urlencode

import pytest

from tgbot.app.launch import LAUNCH_LIFE, BadLaunch, User, check_launch

TOKEN, NOW = "123456:token", 1_800_000_000
USER = r'{"id":7,"first_name":"Ζωή + 100%25 \/ &=","language_code":"el","photo_url":"https:\/\/t.me\/a.svg"}'


def signed(token=TOKEN, **changes):
    fields = {"user": USER, "auth_date": NOW, "signature": "c2ln-_", "start_param": ""} | changes
    fields = {name: value for name, value in fields.items() if value is not None}
    key = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    text = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    fields["hash"] = hmac.new(key, text.encode(), hashlib.sha256).hexdigest()
    return urlencode(fields, quote_via=quote)


def test_signed_data_names_its_user():
    launch = check_launch(signed(), TOKEN, NOW + 60)
    assert launch.user == User(7, "Ζωή + 100%25 / &=", "", "el")
    assert launch.expires == NOW + LAUNCH_LIFE


@pytest.mark.parametrize(
    "data",
    [
        "",
        "nonsense",
        "user=%ff",
        signed().replace("%3A7", "%3A8"),
        signed().replace("signature=c2ln-_&", ""),
        signed().partition("&hash=")[0],
        signed().partition("&hash=")[0] + "&hash=é",
        signed() + "&extra=1",
        signed() + "&user=" + quote('{"id":8}'),
        "user=" + quote('{"id":8}') + "&" + signed(),
        signed("654321:another"),
        signed(user=None),
        signed(user='{"id":"7"}'),
        signed(auth_date="today"),
    ],
)
def test_altered_data_is_refused(data):
    with pytest.raises(BadLaunch, match="unsigned"):
        check_launch(data, TOKEN, NOW)


@pytest.mark.parametrize("age", [LAUNCH_LIFE, -3600])
def test_data_from_another_time_is_refused(age):
    with pytest.raises(BadLaunch, match="expired"):
        check_launch(signed(), TOKEN, NOW + age)
