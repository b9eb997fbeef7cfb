"""Names that a `voice`, or an upstream preset, adds to the program without their being written."""

from collections.abc import Iterator

from axon_lsp.language.data import read_table
from axon_lsp.syntax.tree import Node

_LEGS = {"stt": "SttLink", "tts": "TtsLink", "realtime": "RealtimeLink"}


def implied_names(declaration: Node) -> Iterator[tuple[str, str]]:
    """Each name with its kind."""
    if declaration.text not in ("voice", "upstream") or declaration.name is None:
        return
    sessions = read_table("catalogs.toml")["preset_sessions"]
    yield from ((sessions[node.text], "session") for node in declaration.walk() if node.text in sessions)
    if declaration.text == "voice":
        name = declaration.name.text
        yield f"{name}CarrierTurn", "session"
        yield f"{name}Call", "socket"
        for key, suffix in _LEGS.items():
            if (leg := declaration.field(key)) and leg.child("preset"):
                yield f"{name}{suffix}", "upstream"
        if declaration.text_of("carrier") in (None, "mulaw8k"):
            yield "InboundMulawToPcm16", "ots"
            yield "OutboundPcm16ToMulaw", "ots"
