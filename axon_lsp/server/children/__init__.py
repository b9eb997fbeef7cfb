"""Processes apart from the server, for a team's own code and for replays."""
