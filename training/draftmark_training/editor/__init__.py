"""Trains the model `editor`."""
