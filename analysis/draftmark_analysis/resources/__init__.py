"""Dictionaries and corpus statistics."""
