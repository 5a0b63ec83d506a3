"""Trains the model `lexicon`."""
