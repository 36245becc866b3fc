"""The Pizza Love board game, with its bellows."""
