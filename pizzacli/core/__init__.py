"""What the games are built from: the `State` interface, bit sets, random streams, and the shared decks of cards."""
