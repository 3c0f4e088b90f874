"""What can be done, as pure commands: a unit of work goes in, and comes out changed."""
