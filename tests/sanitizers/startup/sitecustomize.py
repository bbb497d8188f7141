"""On PYTHONPATH, this makes every Python process load the sanitized core, children included."""

import os
import sys
from importlib.util import spec_from_file_location


class SanitizedCore:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name != "runner._native":
            return None
        return spec_from_file_location(name, os.environ["PAIRBENCH_SANITIZED_CORE"])


sys.meta_path.insert(0, SanitizedCore)
