"""A team's own rules: which host file judges which program, and the processes that run it."""
