"""The optional methods: other scorers, topics for unordered text, and the heat map."""
