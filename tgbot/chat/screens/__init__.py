"""Pure: a view and a language give a text, a keyboard or a picture."""
