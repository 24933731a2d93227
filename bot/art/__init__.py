"""Values in, pictures out. The only package that knows Pillow."""
