title: "alsel_spacy"
description: "Learn an Arabic-English lexicon from the Qur'an, and choose translations for held-out verses."

# Downloads are pinned in corpus/sources.json. Set ALSEL_DATA to a folder to take them from there instead.
# A step with no outputs always runs, so a change to the package's code is never hidden by a stale result.

vars:
  quran: "corpus/built/quran"
  # For the treebank workflow, as in --vars.train FILE. With no dev file, a twentieth of the training file serves.
  train: "treebank/train.conllu"
  dev: ""
  test: "treebank/test.conllu"
  licence: "treebank/LICENSE.txt"
  lang: "ar"
  name: "treebank"
  steps: 4000

directories: ["training", "packages"]

workflows:
  all: [fetch, convert, tag-diacritized, train, learn, package, evaluate]
  reproduce: [fetch, fetch-pud, convert, tag-diacritized, train, tables]
  analysers: [fetch, fetch-pud, ship-arabic, convert-english, ship-english]
  compare: [fetch, convert, compare-aligners]
  thesis-english: [convert-english, train-thesis-english]
  treebank: [treebank-analyser, treebank-parser, treebank-package]

commands:
  - name: fetch
    help: "Download the Qur'an, its morphology, Pickthall's translation and the glosses, and check their hashes"
    script:
      - "python -m corpus.fetch quran translations glosses"

  - name: fetch-pud
    help: "Download Arabic PUD, and check its hash"
    script:
      - "python -m corpus.fetch arabic-pud"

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

  - name: learn
    help: "Learn the default pipeline from the same verses"
    script:
      - "python -m alsel_spacy learn ${vars.quran}/train.ar ${vars.quran}/train.en -o training/quran"

  - name: package
    help: "Build a wheel of the trained pipeline"
    script:
      - "python -m spacy package training/thesis packages --name thesis --version 0.1.0 --build wheel --force"

  - name: evaluate
    help: "Gloss a few held-out verses, and score the pipelines on all of them"
    script:
      - "python -m benchmarks.showcase training/thesis training/quran"

  - name: tables
    help: "Measure the thesis's tables, and write them into docs/thesis.md"
    script:
      - "python -m benchmarks.reproduce"

  - name: compare-aligners
    help: "Run eflomal and fast_align beside us on Pickthall's translation, and on Shakir's, which nothing was tuned on"
    script:
      - "python -m corpus.convert_quran shakir"
      - "python -m benchmarks.accuracy ${vars.quran} ${vars.quran}-shakir"

  - name: ship-arabic
    help: "Train the Arabic analyser and put it into the package"
    script:
      - "python -m corpus.fetch tico19 ntrex-ar ntrex-en tatoeba tashkeela"
      - "python -m corpus.convert_arabic"
      - "python -m spacy assemble configs/arabic.cfg training/teacher --corpora.weighted.path corpus/built/arabic/gold.conllu --corpora.once.path corpus/built/arabic/gold.conllu"
      - "python -m corpus.silver_analyses training/teacher"
      - "python -m spacy assemble configs/arabic.cfg training/arabic"
      - "python -m corpus.ship training/arabic corpus/built/arabic/quran-test.conllu quran arabic-pud tico19 ntrex-ar tatoeba tashkeela"

  - name: convert-english
    help: "Download English EWT, and give it the thesis's tags"
    script:
      - "python -m corpus.fetch ewt-train ewt-dev ewt-test"
      - "python -m corpus.convert_english"

  - name: train-thesis-english
    help: "Train and score the thesis's lexicon-free English tagger"
    script:
      - "python -m spacy assemble configs/thesis-english.cfg training/thesis-english"
      - "python -m alsel_spacy evaluate training/thesis-english corpus/built/english/test.conllu"

  - name: ship-english
    help: "Train the English analyser and put it into the package"
    script:
      - "python -m spacy assemble configs/english.cfg training/english"
      - "python -m corpus.ship training/english corpus/built/english/test.conllu ewt-train"

  - name: treebank-analyser
    help: "Train a tokeniser, tagger and lemmatizer on a treebank"
    script:
      - "python -m corpus.treebank.prepare configs/treebank.cfg --train '${vars.train}' --dev '${vars.dev}' --test '${vars.test}' --licence '${vars.licence}' --lang ${vars.lang}"

  - name: treebank-parser
    help: "Train spaCy's parser on their output"
    script:
      - "python -m corpus.treebank.parser_data"
      - "python -m spacy train configs/parser.cfg -o training/treebank/parser --paths.train training/treebank/train.spacy --paths.dev training/treebank/dev.spacy --nlp.lang ${vars.lang} --size.steps ${vars.steps}"

  - name: treebank-package
    help: "Score the whole pipeline with udeval, and build a wheel that carries the treebank's licence"
    script:
      - "python -m corpus.treebank.finish '${vars.test}' '${vars.licence}'"
      - "python -m spacy package training/treebank/pipeline packages --name ${vars.name} --version 0.1.0 --build wheel --force"
