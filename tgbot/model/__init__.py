"""What is stored, and the unit of work through which a command reads and changes it."""
