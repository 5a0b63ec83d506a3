"""Trains the model `error-detector`."""
