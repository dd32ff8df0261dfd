"""Handlers for the buttons, menus and forms of the board and /help. Each plays the same action as a command."""
