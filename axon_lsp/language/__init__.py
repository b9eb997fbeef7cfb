"""What AXON is: the data in `grammar/`, loaded as typed values."""
