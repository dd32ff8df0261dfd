"""The SQLite file, and the rows that hold campaigns, buttons and people."""
