"""The cards that commands and buttons draw: the board, a character, what is due, and advice."""
