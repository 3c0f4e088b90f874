"""Catalogues, names, times and refusals: what every front end says."""
