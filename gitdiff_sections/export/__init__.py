"""Files to send: redlines for Word and as PDF. Unlike the views, these go back to the documents' own bytes."""
