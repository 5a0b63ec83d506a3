"""Lessons, and the translations of everything that is said to a learner."""
