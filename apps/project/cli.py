import os, sys


def main(arguments=None):
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")
    from apps.project.manage import manage

    manage(arguments[1:])
