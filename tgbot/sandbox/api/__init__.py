"""The Bot API over HTTP: its methods, its limits, and the faults that a test can inject."""
