import sys

from voice_ref._cli import main

sys.exit(main())
