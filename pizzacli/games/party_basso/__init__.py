"""What the rules of Pizza Party and Pizza Basso share."""
