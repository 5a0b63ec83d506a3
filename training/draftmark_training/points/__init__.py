"""Trains the model `points`."""
