"""What guards what in the open folders, for a plugin's view."""

import asyncio
from typing import Any

from axon_lsp.ide.guards import HOW_AXON_APPLIES_THEM, FileGuards, Guard, Guards, Named, unstarted_flows
from axon_lsp.server.session import Session

Json = dict[str, Any]


async def list_guards(session: Session) -> Json:
    await session.indexer.complete()
    workspace = session.workspace
    opened = (buffer.file.path for buffer in session.buffers.values() if buffer.file.path)
    found: dict[str, FileGuards] = {}
    for path in sorted({*session.indexer.listing.programs, *opened}):
        await session.follow_up.pause()
        await asyncio.sleep(0)
        if file := workspace.file(path):
            found[session.view_of(file).uri] = Guards(workspace, workspace.refresh(file)).of_file()
    unstarted = set(unstarted_flows(found.values()))
    files = [
        {
            "uri": uri,
            "guards": [_guard(guard) for guard in guards],
            "unstarted": [_named(flow) for flow in flows if flow in unstarted],
            "doubt": doubt,
        }
        for uri, (guards, flows, doubt) in found.items()
        if guards or doubt or unstarted.intersection(flows)
    ]
    return {"files": files, "note": HOW_AXON_APPLIES_THEM}


def _guard(guard: Guard) -> Json:
    words = {"kind": guard.kind, "label": guard.label, "summary": guard.summary}
    return words | {"line": guard.line, "isGuarded": guard.is_guarded, "anchors": list(map(_named, guard.anchors))}


def _named(named: Named) -> Json:
    return {"name": named.name, "uri": named.path and named.path.as_uri(), "line": named.line, "fault": named.fault}
