"""Each game's files, notation, drawing and wording."""
