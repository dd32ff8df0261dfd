"""Discord: the shared commands, a folder of commands for each game, the background tasks, and `ui` for all of them."""
