"""Writes docs/images/neovim-*.png: the screen of a real Neovim, drawn cell by cell in Chromium.

Run `python -m scripts.neovim_screenshot`, after `make editors`.
"""

import html
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parent.parent
_SCENES = ("dry-run", "replay")
_CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 9, 18, 12
_STYLES = {"bold": "font-weight:bold", "italic": "font-style:italic", "underline": "text-decoration:underline"}


def _screen(home: Path, scene: str) -> Any:
    folders = (_ROOT / ".tools" / "nvim" / "bin", Path(sys.executable).parent, os.environ["PATH"])
    command = ["nvim", "--clean", "--headless", "-n", "--cmd", "set runtimepath^=../neovim"]
    command += ["-c", "luafile ../scripts/neovim_screenshot.lua", "-c", "cquit"]
    environment = {"HOME": str(home), "PATH": os.pathsep.join(map(str, folders)), "LANG": "C.UTF-8"}
    environment["AXON_SCENE"] = scene
    done = subprocess.run(command, cwd=_ROOT / "examples", env=environment, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def _cell(text: str, look: dict[str, int], normal: dict[str, int]) -> str:
    ink, paper = look.get("foreground", normal["fg"]), look.get("background", normal["bg"])
    if look.get("reverse"):
        ink, paper = paper, ink
    styles = (f"color:#{ink:06x}", f"background:#{paper:06x}", *(css for name, css in _STYLES.items() if name in look))
    return f'<span style="{";".join(styles)}">{html.escape(text)}</span>'


def _page(screen: Any) -> str:
    normal, columns = screen["normal"], len(screen["rows"][0])
    cells = "".join(_cell(text, look, normal) for row in screen["rows"] for text, look in row)
    return f"""<!doctype html><meta charset="utf-8"><body style="
        margin: {_MARGIN}px; background: #{normal["bg"]:06x}; white-space: pre; text-underline-offset: 3px;
        display: grid; grid: auto-flow {_CELL_HEIGHT}px / repeat({columns}, {_CELL_WIDTH}px);
        font: 15px/{_CELL_HEIGHT}px 'DejaVu Sans Mono', monospace">{cells}"""


def _shoot(scene: str) -> None:
    image = _ROOT / "docs" / "images" / f"neovim-{scene}.png"
    with tempfile.TemporaryDirectory() as folder:
        screen, page = _screen(Path(folder), scene), Path(folder) / "screen.html"
        page.write_text(_page(screen), encoding="utf-8")
        width = len(screen["rows"][0]) * _CELL_WIDTH + 2 * _MARGIN
        height = len(screen["rows"]) * _CELL_HEIGHT + 2 * _MARGIN
        command = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars"]
        command += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}/chromium"]
        command += [f"--window-size={width},{height}", "--force-device-scale-factor=1.5", f"--screenshot={image}"]
        subprocess.run([*command, page.as_uri()], check=True, capture_output=True)


if __name__ == "__main__":
    for name in _SCENES:
        _shoot(name)
