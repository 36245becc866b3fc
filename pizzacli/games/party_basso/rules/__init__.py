"""The rules that Pizza Party and Pizza Basso share."""
