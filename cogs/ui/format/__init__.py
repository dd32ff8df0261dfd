"""What a message looks like: safe text, events in words, and embeds."""
