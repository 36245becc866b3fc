"""Formats text for people: sentences, tables and HTML pages."""
