"""Advice that is no error: on register, letter form, linkers, repetition and structure."""
