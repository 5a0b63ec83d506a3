"""The HTTP runtime that every process shares."""
