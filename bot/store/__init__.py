"""Everything that outlives the process. The only package that knows SQL."""
