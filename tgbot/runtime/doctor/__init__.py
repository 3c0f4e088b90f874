"""`shithead doctor`: checks of a real set-up, which take no updates and change no game."""
