"""The conversations with people: games, puzzles and reviews. Each runs alike on the screen and in lines."""
