"""What the search knows about Pizza Party and Pizza Basso alike."""
