"""Builds or edits a position from flags and typed answers, so that users need not write JSON."""
