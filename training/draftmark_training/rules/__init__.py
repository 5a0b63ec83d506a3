"""Trains the model `rules`."""
