"""Files, move notation and drawing. Nothing here prints."""
