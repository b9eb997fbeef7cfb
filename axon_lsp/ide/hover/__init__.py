"""What the word under the cursor means. `describe.py` is the way in."""
