"""A project with a rule of its own, whose host file misbehaves when a text tells it to."""

import asyncio

import psutil
from lsprotocol.types import CancelParams, ExecuteCommandParams

from tests.marked import write_files

PROGRAM = "anchor Short { require: short on_violation: raise TooLong }\n"
HOST = """\
import os, re, sys, time
from axon_lsp.runtime import Finding, Judgement
from limits import LONGEST

def note(what):
    with open(os.path.join(os.path.dirname(__file__), what), "a") as file:
        print(os.getpid(), file=file)

note("loaded")
print("Content-Length: 2\\r\\n\\r\\n{}", sys.stdin.read())

def short(emission):
    text = emission.text
    os.write(1, b"judging\\n")
    if text == "hang":
        note("hung")
        re.match("(a+)+$", "a" * 99 + "b")
    if text == "slow":
        note("slowed")
        time.sleep(0.5)
    if text == "exit":
        sys.exit(3)
    if text == "crash":
        os.kill(os.getpid(), 9)
    if text == "raise":
        raise KeyError(text)
    if len(text) <= LONGEST or emission.input == "at length":
        return Judgement("passed")
    return Judgement("violated", (Finding(LONGEST, len(text), "Too long."),))

rules = {"short": short}
"""
PLUGIN = {"dryRunCommand": "dry", "replayCommand": "replay", "hostCommand": ":Host"}


def cases(*outputs):
    return "".join(
        f'[[case]]\nname = "{output}"\nanchors = ["Short"]\noutput = "{output}"\nexpect = "accepted"\n'
        for output in outputs
    )


class Project:
    @classmethod
    async def open(cls, start_editor, folder, files=(), *, hosted=True):
        self = cls()
        own = {"a.axon": PROGRAM, "rules.py": HOST, "limits.py": "LONGEST = 10\n"}
        write_files(folder, own | {"axon-lsp.toml": '[catalog]\nrequire = ["short"]\n'} | dict(files))
        self.folder, self.editor = folder, await start_editor(folders=[folder], options=PLUGIN)
        if hosted:
            self.use_host()
        self.uri = self.editor.open((folder / "a.axon").read_text(), folder / "a.axon")
        return self

    def set_hosts(self, *hosts):
        self.editor.client.protocol.notify("axon/setHosts", {"hosts": list(hosts)})

    def use_host(self, **changes):
        self.set_hosts({"folder": str(self.folder), "file": str(self.folder / "rules.py")} | changes)

    def ask(self, name, **argument):
        return self.editor.command(f"axon.internal.{name}", {"uri": self.uri} | argument)

    def send(self, request_id, name, token=None, **argument):
        """For a request that is to be cancelled, or to report progress."""
        params = ExecuteCommandParams(f"axon.internal.{name}", [{"uri": self.uri} | argument], token)
        sending = self.editor.client.protocol.send_request_async("workspace/executeCommand", params, request_id)
        return asyncio.ensure_future(sending)

    def cancel(self, request_id):
        self.editor.client.protocol.notify("$/cancelRequest", CancelParams(request_id))

    async def verdict(self, output, **fields):
        """The outcome, or else the refusal."""
        preview = await self.ask("preview", case={"anchors": ["Short"], "output": output} | fields)
        return preview.get("refusal") or preview["result"]["outcome"]

    async def tally(self):
        return (await self.editor.lens_titles(self.uri))[1]

    def noted(self, what):
        """The processes that have."""
        path = self.folder / what
        return list(map(int, path.read_text().split())) if path.exists() else []

    def alive(self, what="loaded"):
        return [pid for pid in self.noted(what) if _is_running(pid)]


def _is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
