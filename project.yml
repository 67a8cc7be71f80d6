title: "alsel_spacy"
description: "Learn an Arabic-English lexicon from the Qur'an, and choose translations for held-out verses."

# Downloads are pinned in corpus/sources.json. Set ALSEL_DATA to a folder to take them from there instead.
# A step with no outputs always runs, so a change to the package's code is never hidden by a stale result.

vars:
  quran: "corpus/built/quran"

directories: ["training", "packages"]

workflows:
  all: [fetch, convert, tag-diacritized, train, package, evaluate]
  reproduce: [fetch, fetch-treebanks, convert, tag-diacritized, train, tables]
  analysers: [fetch, fetch-treebanks, convert, ship-arabic, ship-english]

commands:
  - name: fetch
    help: "Download the Qur'an, its morphology, Pickthall's translation and the glosses, and check their hashes"
    script:
      - "python -m corpus.fetch quran translations glosses"

  - name: fetch-treebanks
    help: "Download Arabic PUD and English EWT, and check their hashes"
    script:
      - "python -m corpus.fetch arabic-pud ewt-train ewt-dev ewt-test"

  - name: convert
    help: "Write parallel text, tagged text and selection gold; suras 10, 20, ... 110 are held out"
    script:
      - "python -m corpus.convert_quran"

  - name: tag-diacritized
    help: "Tag the diacritized text by rule, and correct it with TBL from 2:2-2:71"
    script:
      - "python -m spacy assemble configs/diacritized.cfg training/diacritized"
      - "python -m corpus.silver training/diacritized ${vars.quran}/train.tsv ${vars.quran}/silver.tsv"

  - name: train
    help: "Train Bayes, TBL, the stemmer and the proposer on the undiacritized text"
    script:
      - "python -m alsel_spacy learn ${vars.quran}/train.ar ${vars.quran}/train.en --config configs/thesis.cfg -o training/thesis"

  - name: package
    help: "Build a wheel of the trained pipeline"
    script:
      - "python -m spacy package training/thesis packages --name thesis --version 0.1.0 --build wheel --force"

  - name: evaluate
    help: "Gloss a few held-out verses, and score the pipeline on all of them"
    script:
      - "python -m benchmarks.showcase training/thesis"

  - name: tables
    help: "Measure the thesis's tables, and write them into docs/thesis.md"
    script:
      - "python -m benchmarks.reproduce"

  - name: ship-arabic
    help: "Train the Arabic analyser and put it into the package"
    script:
      - "python -m spacy assemble configs/arabic.cfg training/arabic"
      - "python -m corpus.ship training/arabic ${vars.quran}/test.tsv quran"

  - name: ship-english
    help: "Train the English analyser and put it into the package"
    script:
      - "python -m corpus.convert_english"
      - "python -m spacy assemble configs/english.cfg training/english"
      - "python -m corpus.ship training/english corpus/built/english/test.conllu ewt-train"
