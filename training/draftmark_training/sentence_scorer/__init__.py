"""Trains the model `sentence-scorer`."""
