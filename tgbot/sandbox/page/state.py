"""Every chat as the page draws it."""

from ..api.profile import Profile
from ..model.accounts import Account
from ..model.chats import Chat
from ..model.directory import Directory
from ..model.groups import Group
from ..model.messages import Message
from ..protocol.wire import Json

_SHOWN_MESSAGES = 200


def page_state(directory: Directory, profile: Profile) -> Json:
    """A chat is `open` when there is no Start or Add button to press first."""

    def describe(person: Account) -> Json:
        language, zone = person.user.get("language_code"), directory.people[person.id].zone
        return {"id": person.id, "name": person.name, "language": language, "zone": zone}

    def people(chat: Chat, members: list[Account]) -> list[Json]:
        return [describe(each) | {"menu": list(profile.menu(each, chat).items())} for each in members]

    chats = [
        _chat(group, "group")
        | {"open": group.has_bot, "botIsAdmin": group.bot_is_admin, "people": people(group, group.members)}
        for group in directory.groups
    ]
    for person in directory.people.values():
        chat = person.chat
        shown: Json = {"open": chat.started and not chat.blocked, "description": profile.description(person)}
        shown["menuButton"] = profile.menu_button(person)
        chats.append(_chat(chat, "private") | shown | {"people": people(chat, [person])})
    chats += [
        _chat(friends, "friends") | {"open": True, "people": [describe(each) for each in friends.members]}
        for friends in directory.friends_chats
    ]
    return {"revision": directory.world.revision, "bot": directory.world.bot, "chats": chats}


def key_of(message: Message) -> str:
    """A message's id alone can repeat after its group is upgraded."""
    return f"{message.chat_json['id']}/{message.id}"


def _chat(chat: Chat, kind: str) -> Json:
    pinned = chat.pinned
    recent = {*chat.messages[-_SHOWN_MESSAGES:], *chat.all_messages[-_SHOWN_MESSAGES:], *pinned}
    return {
        "id": chat.id,
        "title": chat.title,
        "kind": kind,
        "action": chat.action,
        "pinned": key_of(pinned[-1]) if pinned else None,
        "messages": [_message(chat, message) for message in chat.all_messages if message in recent],
    }


def _message(chat: Chat, message: Message) -> Json:
    file = message.attachment
    return {
        "key": key_of(message),
        "author": message.author,
        "authorId": message.sender["id"],
        "tag": chat.member(message.sender["id"]).tag if isinstance(chat, Group) else "",
        "kind": "service" if message.service else "bot" if message.from_bot else "person",
        "text": message.text,
        "entities": message.history[-1].body.entities,
        "buttons": message.buttons,
        "silent": message.silent,
        "edited": message.edited,
        "deleted": message.deleted,
        "at": message.sent_at,
        "quote": message.reply_to.text if message.reply_to and not message.reply_to.service else None,
        "location": message.location,
        "file": file and {"kind": file.kind, "name": file.name, **file.description},
    }
