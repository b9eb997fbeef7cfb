"""Quick fixes. Those that need the whole file or the workspace are worked out here, when an editor asks."""
