"""Finds, reads and checks exact calculations with topping cards. `recipes.py` is where the games come in."""
