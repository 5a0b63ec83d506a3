"""The sources of candidate corrections."""
