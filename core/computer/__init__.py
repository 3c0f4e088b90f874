"""Computer players. They get a seat's view and the public history, never the position."""
