import sys

from axon_lsp.cli.main import main

sys.exit(main())
