"""What the bot says about itself: command menus and descriptions, by scope and language."""

import re
from typing import Literal

import msgspec

from ..model.accounts import Account
from ..model.chats import Chat
from ..model.directory import Directory
from ..model.groups import Group
from ..protocol.formatting import utf16_length
from ..protocol.keyboards import WebApp, check_web_app
from ..protocol.wire import Json, Params, bad_request

_GENERAL_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_CHAT_SCOPES = ("chat", "chat_administrators", "chat_member")


class _Command(msgspec.Struct):
    command: str
    description: str


class _Scope(msgspec.Struct, frozen=True):
    type: str
    chat_id: int | str | None = None
    user_id: int | None = None


class MenuButton(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    type: Literal["default", "commands", "web_app"]
    text: str = ""
    web_app: WebApp | None = None


class Profile:
    def __init__(self, directory: Directory) -> None:
        # By language code, with "" for all other languages.
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.can_join_groups = True  # @BotFather's /setjoingroups
        self.has_main_web_app = False  # @BotFather's Main Mini App, which `startapp` links need
        self._menu_buttons: dict[int | None, MenuButton] = {}
        self._directory = directory
        self._world = directory.world
        self._menus: dict[tuple[_Scope, str], dict[str, str]] = {}

    @property
    def has_topics_enabled(self) -> bool:
        return self._world.private_topics

    @has_topics_enabled.setter
    def has_topics_enabled(self, enabled: bool) -> None:
        self._world.private_topics = enabled

    def menu_button(self, person: Account | None = None) -> MenuButton:
        """What is beside the text field in this person's private chat, or by default."""
        buttons = self._menu_buttons
        return buttons.get(person.id if person else None) or buttons.get(None) or MenuButton("commands")

    def menu(self, person: Account, chat: Chat | None = None) -> dict[str, str]:
        """The commands, with their descriptions, that this person is offered in this chat."""
        if isinstance(chat, Group):
            scopes = [
                _Scope("chat_member", chat.id, person.id),
                _Scope("chat_administrators", chat.id),
                _Scope("chat", chat.id),
                _Scope("all_chat_administrators"),
                _Scope("all_group_chats"),
            ]
            if not chat.is_admin(person.id):
                scopes = [scope for scope in scopes if not scope.type.endswith("administrators")]
        else:
            scopes = [_Scope("chat", person.id), _Scope("all_private_chats")]
        for scope in (*scopes, _Scope("default")):
            for language in (_language_of(person), ""):
                if menu := self._menus.get((scope, language)):
                    return menu
        return {}

    def description(self, person: Account) -> str:
        return self.descriptions.get(_language_of(person)) or self.descriptions.get("", "")

    def get_me(self, params: Params) -> Json:
        return self._world.bot | {
            "can_join_groups": self.can_join_groups,
            "can_read_all_group_messages": False,
            "supports_inline_queries": False,
            "has_main_web_app": self.has_main_web_app,
            "has_topics_enabled": self.has_topics_enabled,
        }

    def get_chat_menu_button(self, params: Params) -> MenuButton:
        return self.menu_button(self._whose_button(params))

    def set_chat_menu_button(self, params: Params) -> bool:
        person = self._whose_button(params)
        button: MenuButton = params.structure("menu_button", MenuButton) or MenuButton("default")
        if button.type == "web_app":
            if not (button.web_app and button.text.strip()):
                raise bad_request("can't parse menu button: it needs a text and a web_app")
            check_web_app(button.web_app)
        self._menu_buttons[person.id if person else None] = button
        if button.type == "default":
            del self._menu_buttons[person.id if person else None]
        self._world.changed()
        return True

    def get_my_commands(self, params: Params) -> list[_Command]:
        """Only what was set for exactly this scope and language."""
        menu = self._menus.get((self._read_scope(params), _read_language(params)), {})
        return [_Command(*entry) for entry in menu.items()]

    def set_my_commands(self, params: Params) -> bool:
        commands: list[_Command] = params.structure("commands", list[_Command]) or []
        if len(commands) > 100:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for entry in commands:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", entry.command):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 0 < utf16_length(entry.description.strip()) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        return self._set_menu(params, {entry.command: entry.description for entry in commands})

    def delete_my_commands(self, params: Params) -> bool:
        return self._set_menu(params, {})

    def get_my_description(self, params: Params) -> Json:
        return {"description": self.descriptions.get(_read_language(params), "")}

    def get_my_short_description(self, params: Params) -> Json:
        return {"short_description": self.short_descriptions.get(_read_language(params), "")}

    def set_my_description(self, params: Params) -> bool:
        if utf16_length(text := params.text("description")) > 512:
            raise bad_request("BOT_DESC_INVALID")
        self.descriptions[_read_language(params)] = text
        self._world.changed()
        return True

    def set_my_short_description(self, params: Params) -> bool:
        if utf16_length(text := params.text("short_description")) > 120:
            raise bad_request("BOT_SHARETEXT_INVALID")
        self.short_descriptions[_read_language(params)] = text
        return True

    def _whose_button(self, params: Params) -> Account | None:
        if (chat_id := params.integer("chat_id")) is None:
            return None
        if chat_id not in self._directory.people:
            raise bad_request("invalid chat_id specified")
        return self._directory.people[chat_id]

    def _set_menu(self, params: Params, menu: dict[str, str]) -> bool:
        self._menus[self._read_scope(params), _read_language(params)] = menu
        self._world.changed()
        return True

    def _read_scope(self, params: Params) -> _Scope:
        scope: _Scope = params.structure("scope", _Scope) or _Scope("default")
        if scope.type in _CHAT_SCOPES:
            scope = _Scope(
                scope.type, self._directory.chat_for(Params(chat_id=scope.chat_id)).id, scope.user_id
            )
        elif scope.type not in _GENERAL_SCOPES:
            raise bad_request("can't parse BotCommandScope: Unsupported type specified")
        return scope


def _language_of(person: Account) -> str:
    return str(person.user.get("language_code", ""))[:2]


def _read_language(params: Params) -> str:
    if not re.fullmatch(r"([a-z]{2})?", language := params.text("language_code")):
        raise bad_request("invalid language code specified")
    return language
