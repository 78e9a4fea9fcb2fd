"""Precision and recall of the copy screen on model-labelled lines: python -m benchmarks.copy [tuning|fresh]"""

import os
import sys
import tempfile

import django

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("ADSTEWARD_HOME", home)
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")
        django.setup()
        from benchmarks.copy.scoring import report

        for name in sys.argv[1:] or ["tuning", "fresh"]:
            print(report(name))
