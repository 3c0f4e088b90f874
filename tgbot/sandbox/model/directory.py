"""Everyone and every chat in the sandbox, by id."""

from ..protocol.wire import Json, Params, bad_request
from .chats import Chat, FriendsChat
from .groups import Group, GroupKind
from .people import Person
from .taps import UnansweredTaps
from .world import World


class Directory:
    def __init__(self, world: World) -> None:
        self.world = world
        self.people: dict[int, Person] = {}
        self.groups: list[Group] = []
        self.taps = UnansweredTaps(world.random)
        self._by_first_id: dict[int, Chat] = {}

    @property
    def friends_chats(self) -> list[FriendsChat]:
        chats = (chat for person in self.people.values() for chat in person.friends_chats.values())
        return list(dict.fromkeys(chats))

    def add_person(self, details: Json, zone: str | None = None) -> Person:
        if not 0 < len(details["first_name"].strip()) <= 64:
            raise ValueError("A first name has 1 to 64 characters")
        person = Person(
            self.world, self.taps, {"id": next(self.world.account_ids), "is_bot": False, **details}
        )
        person.zone = zone
        self.people[person.id] = self.world.accounts[person.id] = person
        self._by_first_id[person.id] = person.chat
        self.world.changed()
        return person

    def add_group(self, title: str, members: list[Person], kind: GroupKind) -> Group:
        if kind not in ("group", "supergroup", "forum"):
            raise ValueError(f'A group\'s kind is "group", "supergroup" or "forum", not {kind!r}')
        group = Group(self.world, title, [*members], kind)
        self.groups.append(group)
        self._by_first_id[group.id] = group
        self.world.changed()
        return group

    def chat(self, chat_id: int) -> Chat | None:
        """A group that was upgraded is found by both of its ids."""
        if chat := self._by_first_id.get(chat_id):
            return chat
        return next((other for other in (*self.groups, *self.friends_chats) if other.id == chat_id), None)

    def chat_for(self, params: Params, *, editing: bool = False) -> Chat:
        """The chat that a call names, if the bot can reach it."""
        name = params.text("chat_id")
        if not name:
            raise bad_request("chat_id is empty")
        chat_id = None if name.startswith("@") else params.integer("chat_id")
        if chat_id is None or not (chat := self.chat(chat_id)):
            raise bad_request("chat not found")
        if editing and chat_id != chat.id:  # The group has been upgraded, and an edit is not told its new id.
            raise bad_request("message can't be edited")
        chat.check_bot_has_access(chat_id)
        return chat
