"""What `play` and `assist` do at the keyboard."""
