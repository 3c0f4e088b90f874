"""A button's data is its tag and its fields, joined by colons. Only the last field may hold a colon."""

from functools import cache
from typing import ClassVar, Literal, Self, TypeAlias

import msgspec
from msgspec.structs import FieldInfo, astuple, fields

Where: TypeAlias = Literal["group", "private", "anywhere"]


class ButtonData(msgspec.Struct, frozen=True):
    where: ClassVar[Where] = "anywhere"

    @property
    def data(self) -> str:
        values, declared = list(astuple(self)), _fields(type(self))
        while values and values[-1] == declared[len(values) - 1].default:
            values.pop()
        return ":".join(map(str, [self.__struct_config__.tag, *values]))

    @classmethod
    def parse(cls, data: str) -> Self | None:
        """None unless the data has this button's fields, each of its type."""
        declared = _fields(cls)
        _tag, *texts = data.split(":", max(len(declared), 1))
        try:
            named = dict(zip((each.name for each in declared[: len(texts)]), texts, strict=True))
            return msgspec.convert(named, cls, strict=False)
        except ValueError:
            return None


class GroupButton(ButtonData, frozen=True):
    where = "group"


class PrivateButton(ButtonData, frozen=True):
    where = "private"


@cache
def _fields(button: type[ButtonData]) -> tuple[FieldInfo, ...]:
    return fields(button)
