"""The commands of Star Rangers."""
