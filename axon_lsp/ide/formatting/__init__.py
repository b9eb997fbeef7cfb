"""The formatter. It rewrites only the space between tokens, so no token, string or comment can be lost."""
