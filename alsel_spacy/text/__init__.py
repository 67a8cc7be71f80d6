"""Characters and tokens: spelling, transliteration and the tokeniser."""
