"""Every stored format, and how each becomes the next. No other code knows an old shape."""
