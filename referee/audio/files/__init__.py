"""Audio files of any common format."""
