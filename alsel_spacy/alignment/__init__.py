"""Link the words of sentence pairs, and the sentences of documents."""
