"""The dry run as an editor sees it: what can be tried, the words of a verdict, and saved cases."""
