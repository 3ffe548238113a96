import random

import pymupdf


def chart(seed, dpi=72):
    rng = random.Random(seed)
    with pymupdf.open() as file:
        page = file.new_page(width=200, height=100)
        for bar in range(5):
            page.draw_rect((10 + 38 * bar, rng.randint(10, 80), 40 + 38 * bar, 100), fill=(0.2, 0.3, 0.6), width=0)
        return page.get_pixmap(dpi=dpi)


def png(seed):
    return chart(seed).tobytes("png")
