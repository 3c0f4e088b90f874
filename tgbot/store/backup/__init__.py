"""The backup file, and copying the store into it and back."""
