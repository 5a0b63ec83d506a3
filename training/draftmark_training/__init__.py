"""Corpus readers, trainers, evaluation and benchmarks."""
