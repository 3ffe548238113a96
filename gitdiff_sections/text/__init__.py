"""Words, sentences and numbering: what every stage needs to know about language."""
