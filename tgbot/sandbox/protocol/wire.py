"""What travels over HTTP: a call's parameters on the way in, JSON or an error on the way out."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Any

import msgspec

Json = dict[str, Any]


def present(**fields: Any) -> Json:
    """Telegram leaves out the optional fields that have no value."""
    return {name: value for name, value in fields.items() if value is not None}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class ApiError(Exception):
    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.parameters = parameters

    def to_json(self) -> Json:
        return present(
            ok=False, error_code=self.status, description=self.description, parameters=self.parameters or None
        )


def bad_request(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def too_many_requests(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


class Params(dict[str, Any]):
    """A call's parameters. A form sends every value as a string, a JSON body as itself."""

    def text(self, name: str) -> str:
        value = self.get(name)
        if value is not None and not isinstance(value, str | int | float):
            raise bad_request(f'parameter "{name}" must be a string')
        return "" if value is None else str(value)

    def integer(self, name: str) -> int | None:
        value = self.text(name)
        if value and not re.fullmatch(r"-?[0-9]{1,19}", value):
            raise bad_request(f'parameter "{name}" must be an integer')
        return int(value) if value else None

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def structure(self, name: str, shape: Any) -> Any:
        """The parameter as the given type, or None when it is absent."""
        value = self.get(name)
        if value is None or value == "":
            return None
        try:
            if isinstance(value, str):
                return msgspec.json.decode(value, type=shape)
            return msgspec.convert(value, shape)
        except msgspec.DecodeError as error:
            raise bad_request(f"can't parse {name.replace('_', ' ')} JSON object: {error}") from None
