"""Clocks, sleep and absence."""
