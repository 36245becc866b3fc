"""The board game's files, notation, display and wording."""
