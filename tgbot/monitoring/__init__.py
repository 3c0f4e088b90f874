"""What the operator learns: alerts, the log and metrics. Every layer with I/O reports here."""
