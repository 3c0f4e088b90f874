"""What Telegram accepts and how it complains: parameters, HTML, keyboards and links. It keeps no state."""
