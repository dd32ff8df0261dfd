"""Discord: a cog for each shared mechanic, a folder of them for each game, and `ui` for what they share."""
