"""The audit chain: its rows, the log that holds them, and the check that none was changed."""
