"""What the editor keeps beside the document."""
