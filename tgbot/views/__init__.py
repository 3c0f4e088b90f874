"""A table as one reader may know it. Every secret has to pass this gate."""
