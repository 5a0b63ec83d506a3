"""Trains the model `coherence`."""
