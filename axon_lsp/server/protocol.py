"""JSON-RPC and the life cycle. Every request gets one reply, and no fault gets further than the log."""

from __future__ import annotations

import asyncio
import json
import logging
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from cattrs import Converter, transform_error
from lsprotocol import types as lsp
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcRequestCancelled,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCProtocol
from pygls.server import JsonRPCServer

from axon_lsp.server import parent_watch
from axon_lsp.server.capabilities import initialize_result
from axon_lsp.server.client import Client
from axon_lsp.server.framing import Encoded
from axon_lsp.server.methods import NOTIFICATIONS, REQUESTS, Method

if TYPE_CHECKING:
    from axon_lsp.server.session import Session

_log = logging.getLogger(__name__)
_NOT_JSON = object()

RequestId = int | str


class Protocol(JsonRPCProtocol):
    """Stands on pygls's JSON-RPC layer, not its LSP one, whose text store and argument coercion lose data."""

    def __init__(self, server: JsonRPCServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.exit_status: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._session: Session | None = None
        self._queued: dict[RequestId, bool] = {}
        """Requests read and not yet begun, and whether each has been cancelled."""

    # Receiving

    def decode(self, body: bytes) -> Any:
        """Runs on the reading thread, and so learns of a cancellation while the request still waits its turn."""
        try:
            message = json.loads(body)
        except (ValueError, RecursionError):
            return _NOT_JSON
        if isinstance(message, dict) and "method" in message:
            if _is_id(message.get("id")):
                self._queued[message["id"]] = False
            elif (cancelled := _cancelled_id(message)) in self._queued:
                self._queued[cancelled] = True
        return message

    def receive(self, message: Any) -> None:
        if message is _NOT_JSON:
            self._fail(None, JsonRpcParseError("The message is not JSON."))
        elif not isinstance(message, dict):
            self._fail(None, JsonRpcInvalidRequest("A message is one JSON object. LSP has no batches."))
        elif "method" not in message and ("result" in message or "error" in message):
            self._on_response(message)
        elif not isinstance(message.get("method"), str) or ("id" in message and not _is_id(message["id"])):
            request_id = message["id"] if _is_id(message.get("id")) else None
            self._fail(request_id, JsonRpcInvalidRequest("`method` must be a string, and `id` a number or a string."))
        elif "id" in message:
            try:
                self._on_request(message["id"], message["method"], message.get("params"))
            except Exception as error:
                self._fail(message["id"], error)
        else:
            try:
                self._on_notification(message)
            except JsonRpcException as error:
                _log.warning("Ignored %s: %s", message["method"], error.message)
            except Exception:
                _log.exception("Failed to handle %s", message["method"])

    def _on_response(self, message: dict[str, Any]) -> None:
        if isinstance(message.get("id"), str):
            self._handle_response(message["id"], Client.REFUSED if message.get("error") else message.get("result"))

    def _on_request(self, request_id: RequestId, name: str, params: Any) -> None:
        was_cancelled = self._queued.pop(request_id, False)
        if self._shutdown:
            raise JsonRpcInvalidRequest("The server is shutting down.")
        if name == lsp.INITIALIZE:
            self._initialize(request_id, params)
        elif self._session is None:
            raise JsonRpcServerNotInitialized("Send `initialize` first.")
        elif name == lsp.SHUTDOWN:
            self._session.stop()
            for pending in list(self._request_futures.values()):
                pending.cancel()
            self._shutdown = True
            self._reply(request_id, None)
        elif was_cancelled:
            raise JsonRpcRequestCancelled("The request was cancelled.")
        elif name not in REQUESTS:
            raise JsonRpcMethodNotFound.of(name)
        else:
            answer = REQUESTS[name].call(self._session, self._structured(name, REQUESTS[name], params))
            if asyncio.iscoroutine(answer):
                task: Any = asyncio.ensure_future(answer)
                self._request_futures[request_id] = task
                task.add_done_callback(partial(self._send_handler_result, msg_id=request_id))
            else:
                self._reply(request_id, answer)

    def _on_notification(self, message: dict[str, Any]) -> None:
        name = message["method"]
        if name == lsp.EXIT:
            self.finish()
        elif (cancelled := _cancelled_id(message)) is not None:
            self._queued.pop(cancelled, None)
            if cancelled in self._request_futures:
                self._handle_cancel_notification(cancelled)
        elif self._session and not self._shutdown and (method := NOTIFICATIONS.get(name)):
            method.call(self._session, self._structured(name, method, message.get("params")))

    def _structured(self, name: str, method: Method, params: Any) -> Any:
        if method.takes_json:
            return params
        if not isinstance(params, dict):
            raise JsonRpcInvalidParams(f"The parameters of {name} must be an object.")
        try:
            return self._converter.structure(params, lsp.METHOD_TO_TYPES[name][2])  # type: ignore[arg-type]
        except Exception as error:
            faults = "; ".join(transform_error(error, "params")[:3])
            raise JsonRpcInvalidParams(f"The parameters of {name} are not valid: {faults}.") from None

    # Life cycle

    def _initialize(self, request_id: RequestId, params: Any) -> None:
        if self._session:
            raise JsonRpcInvalidRequest("The server is already initialized.")
        if not isinstance(params, dict):
            raise JsonRpcInvalidParams("`initialize` takes an object.")
        client, editor = Client(self, params), params.get("processId")
        if type(editor) is not int or editor <= 0 or not parent_watch.is_near(editor):
            editor = None
        self._reply(request_id, initialize_result(client))
        # Only now, so that loading the grammar does not hold up the reply.
        from axon_lsp.server.session import Session

        if editor:
            parent_watch.exit_with(editor)
        self._session = Session(client)

    def finish(self) -> None:
        if not self.exit_status.done():
            self.exit_status.set_result(0 if self._shutdown else 1)

    # Replying

    def _send_handler_result(self, future: Future[Any], *, msg_id: RequestId) -> None:
        self._request_futures.pop(msg_id, None)
        try:
            if future.cancelled():
                raise JsonRpcRequestCancelled("The request was cancelled.")
            self._reply(msg_id, future.result())
        except Exception as error:
            self._fail(msg_id, error)

    def _reply(self, request_id: RequestId, result: object) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request_id, "result": result})

    def _fail(self, request_id: RequestId | None, error: Exception) -> None:
        if not isinstance(error, JsonRpcException):
            _log.error("Failed to answer request %s", request_id, exc_info=error)
            error = JsonRpcInternalError("axon-lsp failed on this request. The server's log has the details.")
        fault = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": self.VERSION, "id": request_id, "error": fault})

    def _send_data(self, data: Any) -> None:
        """Unlike pygls's, it raises on a value that is not JSON, so that an error can be sent in its place."""
        encode = json.JSONEncoder(default=self._serialize_message, allow_nan=False, separators=(",", ":")).encode
        message = data if isinstance(data, dict) else self._serialize_message(data)
        # JSON-RPC allows no null there.
        members = [(key, value) for key, value in message.items() if key != "params" or value is not None]
        body = "{" + ",".join(f'"{key}":{v if isinstance(v, Encoded) else encode(v)}' for key, v in members) + "}"
        assert self.writer
        try:
            self.writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        except OSError:
            self.finish()


def _is_id(value: object) -> bool:
    return type(value) in (int, str)


def _cancelled_id(message: dict[str, Any]) -> Any:
    params = message.get("params") if message["method"] == lsp.CANCEL_REQUEST else None
    return params["id"] if isinstance(params, dict) and _is_id(params.get("id")) else None
