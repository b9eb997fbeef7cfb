"""The `reject` catalog: one module for each anti-pattern, named after it, with a `find` function."""
