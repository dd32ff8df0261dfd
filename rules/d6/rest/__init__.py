"""Natural healing in D6: its rolls, its pace, and standing orders."""
