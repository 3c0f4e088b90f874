"""Refuses data that belongs to another bot, or takes it over if the operator has asked for that."""

import logging
from functools import partial
from typing import Any

from msgspec.structs import replace
from redis.asyncio import Redis

from tgbot.actions.play.turns import restored
from tgbot.chat.state.cursor import Slot, read_cursor
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.settings import Settings
from tgbot.store import codec, keys
from tgbot.store.errors import is_outage
from tgbot.store.owner import another_bots, owner

log = logging.getLogger(__name__)

_MOVING = keys.PREFIX + "moving"  # until a move is complete, so that the next start can finish it


async def require_ours(redis: Redis, settings: Settings) -> str:
    """Returns the owner, which is this bot or the one that it is to take over from."""
    stored = await owner(redis, settings.bot_id)
    if stored not in (settings.bot_id, str(settings.previous_bot_id)):
        raise another_bots(stored, settings.bot_id)
    return stored


async def claim_data(redis: Redis, service: Service, settings: Settings) -> None:
    client: Any = redis
    if (stored := await require_ours(redis, settings)) != settings.bot_id:
        await client.mset({keys.BOT: settings.bot_id, _MOVING: stored})
    if previous := await client.get(_MOVING):
        await _start_afresh(client, service)
        await client.delete(_MOVING)
        log.info("The games of bot %s have moved here. PREVIOUS_BOT_ID can be removed", previous.decode())


async def _start_afresh(client: Any, service: Service) -> None:
    """A bot cannot edit another's messages, so every chat goes on in new ones."""
    prefix = keys.document((LiveMessage.kind, ""))
    live = {key.decode().removeprefix(prefix) async for key in client.scan_iter(f"{prefix}*", count=1000)}
    for live_id in live:
        await service.run(partial(_forget_message, live_id))
    for table in sorted({table.decode() async for table, _ in client.zscan_iter(keys.DEADLINES)}):
        try:
            await _forget_messages(client, table)
            await service.run(partial(restored, table_id=table, from_backup=False))
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("table=%s Moved as it was, since it cannot be taken up", table)


def _forget_message(live_id: str, work: UnitOfWork) -> None:
    for live in work.get_many(LiveMessage, [live_id]):
        live.slot = Slot()


async def _forget_messages(client: Any, table: str) -> None:
    name = keys.cursors(table)
    for reader, raw in (await client.hgetall(name)).items():
        if reader == b"group":  # which has to remember how much of the log has been told
            cursor = read_cursor(table, raw)
            await client.hset(name, reader, codec.write_value(replace(cursor, slot=Slot())))
        else:
            await client.hdel(name, reader)
