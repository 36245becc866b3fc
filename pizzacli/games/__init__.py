"""The games, each in a folder of its own. `examples/last_slice` is a small one to copy."""
