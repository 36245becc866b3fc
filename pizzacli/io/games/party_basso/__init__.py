"""The files, notation and drawing that Pizza Party and Pizza Basso share."""
