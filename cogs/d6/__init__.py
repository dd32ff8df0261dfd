"""The commands of Star Wars D6."""
