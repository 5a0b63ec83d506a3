"""Trains the model `speller`."""
