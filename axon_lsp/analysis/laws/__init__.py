"""The compiler's laws that span fields or declarations, written like the modules of `checks`."""
