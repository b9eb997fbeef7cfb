"""A real server over stdio. `editor` runs each test twice: as VS Code (UTF-16, push) and as Neovim (UTF-8, pull).

Tests share the two servers, so a module that uses `editor` sets nothing up: it opens its own files, which are closed
after each test. `start_editor` gives a server of its own, for a test that needs folders or other capabilities.
"""

import pytest
import pytest_asyncio

from tests.server.editor import Editor


@pytest_asyncio.fixture(scope="session", params=["visual-studio-code", "neovim"])
async def shared_editor(request):
    editor = await Editor.start(request.param)
    yield editor
    await editor.stop()


@pytest.fixture
async def editor(shared_editor):
    yield shared_editor
    shared_editor.reset()


@pytest.fixture
async def start_editor():
    started = []

    async def start(name="neovim", **options):
        started.append(await Editor.start(name, **options))
        return started[-1]

    yield start
    for editor in started:
        await editor.stop()
