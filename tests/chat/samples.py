from io import BytesIO

from PIL import Image


def png(size=(240, 150), kind="png", **options):
    Image.new("RGB", size, "teal").save(file := BytesIO(), kind, **options)
    return file.getvalue()
