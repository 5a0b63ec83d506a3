"""Trains the model `supplement`."""
