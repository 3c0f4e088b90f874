"""Places, time zones and lengths of time, as people type them."""
