"""Plain values that every layer of the runtime passes around."""
