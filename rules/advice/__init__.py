"""What would happen, found by rehearsing the real rules on scratch scenes."""
