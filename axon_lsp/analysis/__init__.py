"""Names and checks. Nothing here touches the disk."""
