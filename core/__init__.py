"""The game of Shithead. Standard library only: no I/O, clock or global random."""
