"""Telegram's HTML dialect: source in, plain text and entities out, or Telegram's complaint."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .wire import ApiError, Json, bad_request, present

MAX_ENTITIES = 100

FindUser = Callable[[int], Json | None]

_STYLES = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "tg-spoiler": "spoiler",
    "code": "code",
    "pre": "pre",
}
_TAGS = {*_STYLES, "a", "span", "blockquote", "tg-emoji", "tg-time"}
_NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

_CHARACTER = re.compile(r"&(?:([a-zA-Z]+)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TAG_NAME = re.compile(r"<([^\s>]*)")
_ATTRIBUTE = re.compile(r"""\s*([^\s=>/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)(?=[\s>])))?""")
_TAG_END = re.compile(r"\s*>")
_END_TAG = re.compile(r"</([^\s>]*)\s*>")
_MENTION = re.compile(r"tg://user\?id=([0-9]{1,19})")
_LINK = re.compile(r"tg://\S+|(?:https?://)?[\w-]+(?:\.[\w-]+)+(?:[:/?#]\S*)?")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")
# What Telegram marks by itself. Where two overlap, the earlier kind wins.
_DETECTED = {
    "url": re.compile(r"(?:https?://|(?<![\w./@])t\.me/)[^\s<>]*[^\s<>.,:;!?)'\"]"),
    "bot_command": _COMMAND,
    "mention": re.compile(r"(?<![\w@])@[A-Za-z0-9_]{3,32}(?!\w)"),
}


@dataclass(frozen=True, slots=True)
class Formatted:
    text: str
    entities: tuple[Json, ...] = ()

    def text_of(self, entity: Json) -> str:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        return self.text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def parse_plain(source: str) -> Formatted:
    return _finish(source, [])


def parse_html(source: str, find_user: FindUser) -> Formatted:
    pieces: list[str] = []
    entities: list[Json] = []
    open_tags: list[tuple[str, Json | None, int]] = []
    position = length = 0
    while True:
        bracket = source.find("<", position)
        pieces.append(_unescape(source[position:] if bracket < 0 else source[position:bracket]))
        length += utf16_length(pieces[-1])
        if bracket < 0:
            break
        if source.startswith("</", bracket):
            position = _read_end_tag(source, bracket, open_tags[-1][0] if open_tags else None)
            _, entity, start = open_tags.pop()
            if entity:
                entities.append({**entity, "offset": start, "length": length - start})
        else:
            name, attributes, position = _read_start_tag(source, bracket)
            open_tags.append((name, _entity(name, attributes, find_user), length))
    if open_tags:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{open_tags[-1][0]}"')
    return _finish("".join(pieces), entities)


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason}")


def _where(source: str, position: int) -> str:
    return f"at byte offset {len(source[:position].encode())}"


def _unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        name, decimal, hexadecimal = match.groups()
        if name:
            return _NAMED_CHARACTERS.get(name, match[0])
        code = int(decimal) if decimal else int(hexadecimal, 16)
        if 0xD800 <= code <= 0xDFFF:
            raise _unparsable("Text contains invalid Unicode characters after decoding HTML entities")
        return chr(code) if 0 < code < 0x10FFFF else match[0]

    return _CHARACTER.sub(character, text)


def _read_start_tag(source: str, start: int) -> tuple[str, dict[str, str], int]:
    opening = _TAG_NAME.match(source, start)
    assert opening
    name, position = opening[1].lower(), opening.end()
    if name not in _TAGS and position < len(source):
        raise _unparsable(f'Unsupported start tag "{name}" {_where(source, start)}')
    attributes = {}
    while not (end := _TAG_END.match(source, position)):
        if not (attribute := _ATTRIBUTE.match(source, position)):
            raise _unparsable(f"Unclosed start tag {_where(source, start)}")
        attributes[attribute[1].lower()] = _unescape(attribute[2] or attribute[3] or attribute[4] or "")
        position = attribute.end()
    return name, attributes, end.end()


def _read_end_tag(source: str, start: int, expected: str | None) -> int:
    if expected is None:
        raise _unparsable(f"Unexpected end tag {_where(source, start)}")
    if not (tag := _END_TAG.match(source, start)):
        raise _unparsable(f"Unclosed end tag {_where(source, start)}")
    if tag[1].lower() not in ("", expected):
        raise _unparsable(
            f'Unmatched end tag {_where(source, start)}, expected "</{expected}>", found "</{tag[1]}>"'
        )
    return tag.end()


def _entity(tag: str, attributes: dict[str, str], find_user: FindUser) -> Json | None:
    match tag:
        case "a":
            return _link(attributes.get("href", ""), find_user)
        case "span":
            if attributes.get("class") != "tg-spoiler":
                raise _unparsable('Tag "span" must have class "tg-spoiler"')
            return {"type": "spoiler"}
        case "blockquote":
            return {"type": "expandable_blockquote" if "expandable" in attributes else "blockquote"}
        case "tg-emoji":
            if not re.fullmatch(r"[0-9]+", attributes.get("emoji-id", "")):
                raise _unparsable("Invalid custom emoji identifier specified")
            return {"type": "custom_emoji", "custom_emoji_id": attributes["emoji-id"]}
        case "tg-time":
            unix, style = attributes.get("unix", ""), attributes.get("format", "")
            if not re.fullmatch(r"[0-9]{1,10}", unix):
                raise _unparsable("Invalid date specified")
            if not re.fullmatch(r"r|w?[dD]?[tT]?", style):
                raise _unparsable("Invalid date format used")
            return present(type="date_time", unix_time=int(unix), date_time_format=style or None)
    return {"type": _STYLES[tag]}


def _link(url: str, find_user: FindUser) -> Json | None:
    """A link that leads nowhere is no error: its text just stays plain."""
    if mention := _MENTION.fullmatch(url):
        user = find_user(int(mention[1]))
        return {"type": "text_mention", "user": user} if user else None
    return {"type": "text_link", "url": url} if _LINK.fullmatch(url) else None


def _finish(untrimmed: str, marked: list[Json]) -> Formatted:
    """Trim the text, fit the entities to what is left, and mark commands, URLs and usernames."""
    text = untrimmed.strip()
    cut, size = len(untrimmed) - len(untrimmed.lstrip()), utf16_length(text)
    entities = []
    for entity in reversed(marked):  # Outer tags close last, and must come first.
        start, end = max(entity["offset"] - cut, 0), min(entity["offset"] + entity["length"] - cut, size)
        if start < end:
            entities.append({**entity, "offset": start, "length": end - start})
    if len(entities) > MAX_ENTITIES:
        raise bad_request("ENTITIES_TOO_LONG")
    if "/" in text or "@" in text:
        entities += _detect(text, entities)
    entities.sort(key=lambda entity: (entity["offset"], -entity["length"]))
    return Formatted(text, tuple(entities))


def _detect(text: str, marked: list[Json]) -> list[Json]:
    opaque = ("code", "pre", "text_link", "text_mention")
    taken = [(e["offset"], e["offset"] + e["length"]) for e in marked if e["type"] in opaque]
    found = []
    for kind, pattern in _DETECTED.items():
        for match in pattern.finditer(text):
            offset, length = utf16_length(text[: match.start()]), utf16_length(match[0])
            if not any(start <= offset < end for start, end in taken):
                taken.append((offset, offset + length))
                found.append({"type": kind, "offset": offset, "length": length})
    return found
