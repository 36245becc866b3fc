"""The position files, move texts, drawings and explanations of Master of Pizza."""
