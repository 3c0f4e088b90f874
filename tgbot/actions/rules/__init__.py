"""The named rule sets of groups and people."""
