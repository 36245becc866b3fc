"""Output, prompts, and games that are played at them."""
