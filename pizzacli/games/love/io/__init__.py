"""The files, notation, pictures and explanations of Pizza Love."""
