"""Scripts that write the generated files and the screenshots."""
