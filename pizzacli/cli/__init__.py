"""The command line and the terminal UIs. A command reads its arguments, calls `app`, and prints."""
