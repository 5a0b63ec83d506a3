"""Which candidates and suspects are shown, and with what confidence."""
