"""Draft whole sentences with a phrase table, a language model and a beam search."""
