"""Line icons, drawn in `currentColor` so that the theme can tint them."""
