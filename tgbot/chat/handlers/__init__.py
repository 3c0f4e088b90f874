"""An update becomes a command. Each handler is a plain function of a `Request`, run inside one commit."""
