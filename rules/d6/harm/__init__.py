"""What hurts a D6 character: hits, dying, poison and illness."""
