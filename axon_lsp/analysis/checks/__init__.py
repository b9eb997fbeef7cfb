"""One module for each code: its page (the docstring), its checks and their fixes."""
