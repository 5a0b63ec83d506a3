"""The published figures, each measured on the int8 models that ship."""
