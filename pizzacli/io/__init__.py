"""Files, notation, drawing and wording."""
