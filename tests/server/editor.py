"""What a test does at the keyboard, on top of pytest-lsp's client, which is `editor.client`."""

import asyncio
import re
import sys
from contextlib import suppress
from itertools import count

from lsprotocol import types as lsp
from pytest_lsp import client_capabilities, make_test_lsp_client

_untitled = count(1)
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")


async def until(condition, seconds=20):
    """The first true value of `condition()`, which may be a coroutine."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await asyncio.sleep(0.02)


async def becomes(look, expected):
    """Waits until `look()`, which may be a coroutine, gives `expected`, and otherwise shows what it last gave."""
    seen = []

    async def settled():
        value = look()
        seen[:] = [await value if asyncio.iscoroutine(value) else value]
        return seen == [expected]

    with suppress(TimeoutError):
        await until(settled)
    assert seen == [expected], seen


class Editor:
    @classmethod
    async def start(cls, name, folders=(), options=None, adjust=None):
        """`adjust(capabilities)` changes the named client's capabilities in place."""
        self = cls()
        self.name, self.texts, self.versions, self.pushed, self.asked = name, {}, {}, {}, []
        self.client = client = make_test_lsp_client()
        for method in _ANSWERED:
            client.protocol.fm.features[method] = self._answering(method)
        client.protocol.fm.features[lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = lambda p: self.pushed.update({p.uri: p})
        await client.start_io(sys.executable, "-m", "axon_lsp", "--stdio")
        capabilities = client_capabilities(name)
        if adjust:
            adjust(capabilities)
        self.pulls = capabilities.text_document.diagnostic is not None
        listed = [lsp.WorkspaceFolder(folder.as_uri(), folder.name) for folder in folders] or None
        params = lsp.InitializeParams(capabilities, workspace_folders=listed, initialization_options=options)
        self.capabilities = (await client.initialize_session(params)).capabilities
        self._codec, self._unit = _CODECS[self.capabilities.position_encoding]
        return self

    def _answering(self, method):
        def answer(params=None):
            self.asked.append((method, params))
            if method == lsp.WORKSPACE_APPLY_EDIT:
                for uri, edits in params.edit.changes.items():
                    self.set_text(uri, self.applied(uri, edits))
                return lsp.ApplyWorkspaceEditResult(True)
            return lsp.ShowDocumentResult(True) if method == lsp.WINDOW_SHOW_DOCUMENT else None

        return answer

    def requests(self, method):
        """The params of each such request that the server has made."""
        return [params for asked, params in self.asked if asked == method]

    async def stop(self):
        if self.client._server.returncode is None:
            await self.client.shutdown_session()
        await self.client.stop()

    def kill(self):
        self.client._server.kill()

    def reset(self):
        for uri in list(self.texts):
            self.close(uri)
        self.client.messages.clear()
        self.asked.clear()

    # Typing

    def open(self, text, path=None):
        """Returns the URI. `path` may be a URI itself; with none, the buffer is untitled."""
        uri = path if isinstance(path, str) else path.as_uri() if path else f"untitled:Untitled-{next(_untitled)}"
        self.texts[uri], self.versions[uri] = text, 1
        self.pushed.pop(uri, None)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "axon", 1, text)))
        return uri

    def open_marked(self, marked, path=None):
        """The document and the position of `$0`, in the order that most params take them."""
        uri = self.open(marked.replace("$0", ""), path)
        return lsp.TextDocumentIdentifier(uri), self.position(uri, marked.index("$0"))

    def close(self, uri):
        del self.texts[uri]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))

    def replace(self, uri, old, new):
        text = self.texts[uri]
        start = text.index(old)
        where = lsp.Range(self.position(uri, start), self.position(uri, start + len(old)))
        self.texts[uri] = text.replace(old, new, 1)
        self.send_changes(uri, lsp.TextDocumentContentChangePartial(where, new))

    def set_text(self, uri, text):
        self.texts[uri] = text
        self.send_changes(uri, lsp.TextDocumentContentChangeWholeDocument(text))

    def send_changes(self, uri, *changes):
        self.versions[uri] += 1
        document = lsp.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, list(changes)))

    # Positions, worked out apart from the server's own code

    def position(self, uri, offset):
        lines = re.split(r"\r\n?|\n", self.texts[uri][:offset])
        return lsp.Position(len(lines) - 1, len(lines[-1].encode(self._codec)) // self._unit)

    def offset(self, text, position):
        lines = _LINE.findall(text)
        before = lines[position.line].encode(self._codec)[: position.character * self._unit].decode(self._codec)
        return sum(map(len, lines[: position.line])) + len(before)

    def text_at(self, uri, where):
        text = self.texts[uri]
        return text[self.offset(text, where.start) : self.offset(text, where.end)]

    def applied(self, uri, edits, text=None):
        """The document's text, or `text`, after these edits."""
        text = self.texts[uri] if text is None else text
        spans = [(self.offset(text, e.range.start), self.offset(text, e.range.end), e.new_text) for e in edits]
        for start, end, inserted in sorted(spans, key=lambda span: span[:2])[::-1]:
            text = text[:start] + inserted + text[end:]
        return text

    # Asking

    async def diagnostics(self, uri):
        """Pulled, or the latest that were pushed for the current version."""
        if self.pulls:
            params = lsp.DocumentDiagnosticParams(lsp.TextDocumentIdentifier(uri))
            return list((await self.client.text_document_diagnostic_async(params)).items)
        await until(lambda: uri in self.pushed and self.pushed[uri].version == self.versions[uri])
        return list(self.pushed[uri].diagnostics)

    async def marks(self, uri):
        """Each diagnostic as its code and the text under it."""
        return [(found.code, self.text_at(uri, found.range)) for found in await self.diagnostics(uri)]

    async def wait_for_marks(self, uri, expected):
        await becomes(lambda: self.marks(uri), expected)

    def problems(self, folder):
        """What has been pushed and still stands: by file, each code with its line."""
        prefix = folder.as_uri() + "/"
        return {
            uri.removeprefix(prefix): [(found.code, found.range.start.line) for found in pushed.diagnostics]
            for uri, pushed in self.pushed.items()
            if pushed.diagnostics and uri.startswith(prefix)
        }

    async def wait_for_problems(self, folder, expected):
        await becomes(lambda: self.problems(folder), expected)

    def announce(self, *paths):
        """As a file watcher would."""
        events = [lsp.FileEvent(path.as_uri(), lsp.FileChangeType(2 if path.exists() else 3)) for path in paths]
        self.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams(events))

    async def lenses(self, uri):
        return await self.client.text_document_code_lens_async(lsp.CodeLensParams(lsp.TextDocumentIdentifier(uri)))

    async def lens_titles(self, uri):
        return [lens.command.title for lens in await self.lenses(uri)]

    async def command(self, name, *arguments):
        return await self.client.workspace_execute_command_async(lsp.ExecuteCommandParams(name, list(arguments)))


_ANSWERED = (
    lsp.CLIENT_REGISTER_CAPABILITY,
    lsp.WINDOW_SHOW_DOCUMENT,
    lsp.WORKSPACE_APPLY_EDIT,
    lsp.WORKSPACE_CODE_LENS_REFRESH,
    lsp.WORKSPACE_DIAGNOSTIC_REFRESH,
    lsp.WORKSPACE_INLAY_HINT_REFRESH,
    lsp.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
)
