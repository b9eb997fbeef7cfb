"""What a host program calls: `load`, `Program`, `Stack` and the guard."""
