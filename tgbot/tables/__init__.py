"""All that happens around a game. Pure: documents, a command and the time give new documents and notices."""
