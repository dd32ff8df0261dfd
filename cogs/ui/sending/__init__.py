"""How an answer reaches Discord, and how a button's press comes back."""
