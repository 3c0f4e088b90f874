"""Clocks and sleep, which every other subject reckons with."""
