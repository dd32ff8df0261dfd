"""What happened: the journal, undo and redo."""
