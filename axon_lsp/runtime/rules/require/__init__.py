"""The `require` catalog: one module for each rule, named after it, with a `judge` function."""
