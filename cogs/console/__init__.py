"""What the board's and /help's buttons, menus and forms do. Each plays the same action as a command."""
