"""Trains the model `measures`."""
