import sys

from gm_console.cli import main

sys.exit(main())
