"""Self-play, and fitting the weights from it. Playing never needs this."""
