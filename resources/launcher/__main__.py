"""Python runs this file when it is given the archive: python3 ARCHIVE.zip [OPTIONS] ENTRY [ARGUMENTS]."""

import sys

from trainwright_launcher.main import main

sys.exit(main(sys.argv))
