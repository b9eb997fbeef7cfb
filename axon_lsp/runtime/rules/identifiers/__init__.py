"""Values that point to a person: numbers, addresses, names and dates."""
