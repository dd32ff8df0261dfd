"""What the cogs share: declaring commands and their options, drawing messages, and sending them."""
