"""Rules of thumb. Each game has a module with a `BOOK` of them, and a file of what they were measured to be worth."""
