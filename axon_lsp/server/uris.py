"""URIs to paths."""

import os
from pathlib import Path

from pygls.uris import to_fs_path


def path_of(uri: str) -> Path | None:
    """None for what is not a file, such as an untitled buffer."""
    try:
        # pygls would drop what follows a `;`, and take `localhost` for a network share.
        written = to_fs_path(uri.replace(";", "%3B").replace("file://localhost/", "file:///", 1))
    except ValueError:
        return None
    # The join matters only off Windows, where `c:/a` would be relative.
    return Path(os.path.normpath(Path(os.sep) / written)) if written and "\0" not in written else None
