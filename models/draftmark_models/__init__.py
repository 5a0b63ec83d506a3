"""Trained models and their manifests. Data only."""
