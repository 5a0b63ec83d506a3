"""Corrections, each with its reason."""
