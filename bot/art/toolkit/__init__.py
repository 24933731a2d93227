"""The shapes, text, icons and colours that pictures are drawn with."""
