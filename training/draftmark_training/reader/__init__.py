"""Trains the model `reader`."""
