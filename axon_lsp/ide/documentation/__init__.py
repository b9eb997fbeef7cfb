"""What completion and hover say about a word of the language, or about a declared name."""
