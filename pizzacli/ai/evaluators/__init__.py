"""Base classes for the games' evaluators: linear models and small neural networks."""
