"""Each game's parts from all layers, joined in one typed object."""
