"""An update becomes a command. Each action is a plain function of a `Request`, run inside one commit."""
