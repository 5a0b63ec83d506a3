"""Trains the model `ngrams`."""
