"""The release's number. The build reads it from here, so it is known without an installation too."""

VERSION = "3.0.0"
