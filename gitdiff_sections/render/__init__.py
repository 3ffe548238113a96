"""Views of a comparison. Text from documents stays text in every one of them."""
