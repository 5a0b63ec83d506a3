"""Trains the model `isa`."""
