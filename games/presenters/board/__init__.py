"""The train and its tiles, as SVG."""
