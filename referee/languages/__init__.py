"""One pack of words and sounds for each language that can be played in, and the code that reads them."""
