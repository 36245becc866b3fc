"""The parts of the AI of Pizza Party."""
