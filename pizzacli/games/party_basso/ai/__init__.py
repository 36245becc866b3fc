"""The parts of the AI that Pizza Party and Pizza Basso share."""
