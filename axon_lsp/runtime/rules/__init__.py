"""The code behind each value of `require` and `reject`."""
