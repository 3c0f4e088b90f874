"""A local stand-in for Telegram: the Bot API over HTTP, people to act out in Python, and a web page.

    async with Sandbox(clock) as tg:            # give the bot tg.url and tg.token
        ann, bob = tg.person("Ann"), tg.person("Bob", started=True)
        club = tg.group("Club", ann, bob)       # Ann owns it; kind="group" or "forum" for the others
        club.add_bot()
        ann.say("/new", club)
        lobby = await club.expect(button="Join")
        answer = await bob.tap(lobby, "Join")

People
    ann.start(payload), ann.say(text, where, reply_to=message), ann.edit(message, text)
    ann.send_photo(caption, where), ann.send_location(latitude, longitude)
    ann.tap(message, label), ann.tap_data(message, data)    also after leaving or a ban
    ann.join(club), ann.leave(club), ann.block(), ann.unblock(), ann.delete_account()
    chat.pin(message), chat.unpin(message), chat.set_auto_delete()    in private too

Links, each given as a URL or as a message that has one in its text or buttons
    bob.open_link(link)                 t.me/<bot>?start=…; a tap on such a button does the same
    sent = ann.share(link, bob)         t.me/share/url?…, to a person or a group; then bob.open_link(sent)
    ann.open_group_link(link, club)     t.me/<bot>?startgroup=…, with or without &admin=…
    ann.open_app_link(link)             t.me/<bot>?startapp=…; returns the app's start_param

Groups
    club.promote(bob, anonymous=True)   he writes as the group, taps as himself, and is on no list of admins
    club.demote(bob), club.ban(bob), club.set_tag(bob, "boss"), club.tag_of(bob), club.topic(name)
    club.promote_bot(can_pin_messages=True, can_manage_tags=True), club.demote_bot()
    club.hides_members = True           getChatMember fails unless the bot is an admin
    club.members_seem_left = True       or it says "left" of ordinary members
    club.switch_topics(on=False)        updates lose is_forum, and message_thread_id is ignored
    club.other_bot_posts()              bare commands miss our bot until it posts again
    club.migrate(my_chat_member="first")    or "last", or None for no such update
    club.migrate(can_pin_messages=True)     a promotion that upgrades the group, and arrives first

@BotFather's switches, and the Mini App
    tg.profile.has_topics_enabled = True, then ann.chat.open_topic(name)
    tg.profile.has_main_web_app = True, tg.profile.menu_button(ann).web_app
    button.web_app.url                  in private chats only; a tap's answer has it as its url
    page.launching.launch_data(ann, tg.token, now) is signed; launch_url(url, …) is the frame's address

Reading a chat
    chat.messages, chat.bot_messages, chat.find(text, button=label), chat.pinned, chat.action
    chat.all_messages                   deleted ones too, each with sent_at, deleted_at and silent
    chat.transcript(), chat.transcript(full=True)    the second has times and deleted messages
    chat.mentions_of(bob)               the bot's messages that notified him
    message.text, .html, .buttons, .photo, .document, .links, .mentioned, .history
    tg.calls.count(method, chat=chat), tg.calls.refusals    the 400s and 429s that the bot earned

Trouble
    club.mute_bot(), club.unmute_bot(), club.remove_bot(), message.delete()
    club.mute_bot("have no write access to the chat"), club.mute_bot("CHAT_SEND_PLAIN_FORBIDDEN")
    club.remove_bot(error="CHANNEL_PRIVATE"), chat.missing_message_error = "message not found"
    tg.faults.add(502, "sendMessage", times=3, carry_out=True)    arrives, but is answered 502
    tg.faults.latency = 0.1, tg.redeliver(message_or_tap)
    Sandbox(bot_id=42)                  another bot, with a token of its own

The page
    tg.person("Ken", zone="Asia/Tokyo")     his chat shows his local time; the bot is not told
    Sandbox(clock, skip=callback)           adds buttons that move the clock: see `page.skipping.Skip`

`api.methods` lists the methods and parameters, and any other is refused. Telegram does not document its
error texts, so do not rely on the wording of those for tags, hidden members, batches of deletions and
edits in a group that has been upgraded.

Each layer imports only those after it: `server`, `page`, `api`, `model`, `protocol`.
"""

from .api.calls import Call
from .api.faults import Fault
from .model.chats import Chat, PrivateChat
from .model.groups import Group, Topic
from .model.messages import Message
from .model.people import Person
from .model.taps import Answer, Tap
from .protocol.keyboards import Button
from .server import Sandbox

__all__ = [
    "Answer",
    "Button",
    "Call",
    "Chat",
    "Fault",
    "Group",
    "Message",
    "Person",
    "PrivateChat",
    "Sandbox",
    "Tap",
    "Topic",
]
