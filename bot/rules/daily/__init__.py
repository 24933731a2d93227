"""The daily's rules outside a visit: its days, its pool of sketches, and what is told of them."""
