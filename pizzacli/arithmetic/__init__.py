"""Exact calculations with topping cards."""
