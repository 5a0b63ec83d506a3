"""Trains the model `script-scorer`."""
