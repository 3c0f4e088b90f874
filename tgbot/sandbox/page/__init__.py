"""The web page on which a visitor plays every person."""
