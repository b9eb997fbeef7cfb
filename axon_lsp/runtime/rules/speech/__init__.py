"""What a sentence does: whether it directs, predicts or reports, and in whose voice."""
