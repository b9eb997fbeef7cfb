# Each command uses every core by itself, so pre-commit need not start several.
- id: axon-check
  name: axon-lsp check
  description: Report the mistakes in AXON files.
  entry: axon-lsp check --force-exclude
  language: python
  files: \.axon$
  require_serial: true

- id: axon-format
  name: axon-lsp format
  description: Lay out AXON files.
  entry: axon-lsp format --force-exclude
  language: python
  files: \.axon$
  require_serial: true
