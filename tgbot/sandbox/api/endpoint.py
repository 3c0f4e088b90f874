"""The Bot API's HTTP endpoint: read the request, apply faults, run the method, record the call."""

import asyncio
import contextlib
import inspect
from collections.abc import Mapping
from typing import Any

import msgspec
from aiohttp import web

from ..model.world import World
from ..protocol.wire import ApiError, Json, Params, Upload, bad_request
from .calls import Call, CallLog
from .faults import Fault, Faults
from .methods import Method


class BotApi:
    def __init__(
        self, world: World, token: str, methods: Mapping[str, Method], faults: Faults, calls: CallLog
    ) -> None:
        self._world = world
        self._token = token
        self._methods = methods
        self._names = {name.lower(): name for name in methods}
        self._faults = faults
        self._calls = calls

    async def handle(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        call = Call(self._names.get(name.lower(), name), None, self._world.now(), Params())
        try:
            response = await self._serve(request, call)
        except ApiError as error:
            call.status, call.description = error.status, error.description
            response = _json_response(error.to_json(), error.status)
        finally:
            self._calls.add(call)
        await self._wait_half_the_latency()
        return response

    async def _serve(self, request: web.Request, call: Call) -> web.Response:
        if request.match_info["token"] != self._token:
            raise ApiError(401, "Unauthorized")
        if call.method not in self._methods:
            raise ApiError(404, "Not Found")
        call.params = await _read_params(request)
        with contextlib.suppress(ApiError):
            call.chat_id = call.params.integer("chat_id")
        await self._wait_half_the_latency()
        if fault := self._faults.take_for(call):
            return await self._apply_fault(request, call, fault)
        result = await self._run(call)
        call.status = 200
        return _json_response({"ok": True, "result": result}, 200)

    async def _run(self, call: Call) -> object:
        result = self._methods[call.method](call.params)
        return await result if inspect.iscoroutine(result) else result

    async def _apply_fault(self, request: web.Request, call: Call, fault: Fault) -> web.Response:
        call.injected = True
        if fault.carry_out == "late":
            fault.late_calls.append(lambda: self._run_late(call))
        elif fault.carry_out:
            with contextlib.suppress(ApiError):
                await self._run(call)
        if fault.error:
            raise ApiError(fault.error.status, fault.error.description, **fault.error.parameters)
        call.description = str(fault.reply)
        if fault.reply == "garbage":
            return web.Response(body=b"<html>\xff\xfe not JSON", content_type="text/html")
        if fault.reply == "hang":
            await fault.cleared.wait()
        if request.transport:
            request.transport.abort()
        return web.Response(status=500)

    def _run_late(self, call: Call) -> None:
        if call.method != "getUpdates":  # Nobody is left to read its result.
            with contextlib.suppress(ApiError):
                self._methods[call.method](call.params)

    async def _wait_half_the_latency(self) -> None:
        if self._faults.latency:
            await asyncio.sleep(self._faults.latency / 2)


async def _read_params(request: web.Request) -> Params:
    params = Params(request.query)
    try:
        if request.content_type == "application/json":
            params.update(msgspec.json.decode(await request.read() or b"{}", type=dict[str, Any]))
            return params
        for name, value in (await request.post()).items():
            if isinstance(value, web.FileField):
                with value.file:
                    params[name] = Upload(value.filename, value.file.read())
            else:
                params[name] = value if isinstance(value, str) else value.decode()
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    except (ValueError, msgspec.DecodeError):
        raise bad_request("can't parse the request body") from None
    return params


def _json_response(body: Json, status: int) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")
