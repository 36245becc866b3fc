"""The files, texts and displays that Pizza Party and Pizza Basso share."""
