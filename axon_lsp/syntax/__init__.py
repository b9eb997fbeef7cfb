"""Text to trees with spans: tokens, the parser and its recovery, and a document that reparses as it is edited."""
