"""The table and the result as pictures, sized to be read on a phone."""
