"""A level and a mark for the whole essay."""
