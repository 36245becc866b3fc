"""What each game adds to the uses, where it needs `io` together with `solver` or `ai`."""
