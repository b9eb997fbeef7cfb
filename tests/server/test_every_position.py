"""No request raises, at any position of any prefix of a program. The handlers are called directly, to be quick."""

import asyncio
import json
import random

from lsprotocol import types as lsp
from lsprotocol.converters import get_converter
from pygls.exceptions import JsonRpcException

from axon_lsp.server.client import Client
from axon_lsp.server.methods import NOTIFICATIONS, REQUESTS
from axon_lsp.server.session import Session
from tests.typing_at_random import PROGRAM

URI = "untitled:a"
ABOUT_A_DOCUMENT = [name for name in REQUESTS if name.startswith("textDocument/")]
CONVERTER = get_converter()


async def ask(session, name, position):
    start = {"line": max(position["line"] - 1, 0), "character": 0}
    params = {
        "textDocument": {"uri": URI},
        "position": position,
        "positions": [position],
        "range": {"start": start, "end": position},
        "newName": "Renamed",
        "options": {"tabSize": 2, "insertSpaces": True},
        "context": {"diagnostics": [], "includeDeclaration": True, "triggerKind": 1, "isRetrigger": False},
    }
    kind = lsp.METHOD_TO_TYPES[name][2]
    try:
        answer = REQUESTS[name]._handler(session, CONVERTER.structure(params, kind))
        return json.dumps(await answer if asyncio.iscoroutine(answer) else answer, default=CONVERTER.unstructure)
    except JsonRpcException as refusal:
        assert "ename" in name
        return refusal.message


async def test_no_request_raises_while_a_program_is_typed():
    session = Session(Client(None, {"capabilities": {"textDocument": {"diagnostic": {}}}}))
    item = lsp.TextDocumentItem(URI, "axon", 1, "")
    NOTIFICATIONS[lsp.TEXT_DOCUMENT_DID_OPEN].call(session, lsp.DidOpenTextDocumentParams(item))
    session.stop()
    buffer, chance = session.buffer(URI), random.Random(3)
    for length, key in enumerate(PROGRAM):
        buffer.file.analysis.edit(length, length, key)
        buffer.report.note_lines_moved()
        # The whole program is asked about everywhere; a prefix, at its end, past it, and somewhere inside.
        offsets = range(length + 2) if length + 1 == len(PROGRAM) else (length + 1, chance.randrange(length + 1))
        places = [session.view(URI).line_and_column(offset) for offset in offsets]
        for turn, (line, column) in enumerate([*places, (999, 999)]):
            for name in ABOUT_A_DOCUMENT:
                if turn == 0 or hasattr(lsp.METHOD_TO_TYPES[name][2], "position"):
                    assert await ask(session, name, {"line": line, "character": column})
