"""What the fixes beside the checks share: the place of a finding, and edits that keep a file's layout."""
