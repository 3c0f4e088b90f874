"""The daily deal: the same cards for everyone, played alone and ranked in groups."""
