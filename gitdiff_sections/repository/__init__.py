"""Documents in a repository: choosing and pairing the files of a change, and following a clause back."""
