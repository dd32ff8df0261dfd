"""What waits to be posted: reminders, held notices and pinned boards."""
