"""The classroom as an LTI 1.3 Advantage tool."""
