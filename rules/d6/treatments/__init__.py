"""What one D6 character can do for another."""
