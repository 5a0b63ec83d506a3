"""What each language adds: to a reply, and for the lessons."""

import time
from statistics import median
from typing import Any

import httpx

from draftmark_benchmarks.essays import Essays
from draftmark_evaluation.report import print_table
from draftmark_teaching.languages import LANGUAGES
from draftmark_teaching.lessons import lessons


def time_languages(client: httpx.Client, url: str, essays: Essays, words: tuple[int, int]) -> None:
    """The essays are in the cache, or the encoders would hide the cost of translating."""

    def milliseconds(method: str, path: str, **request: Any) -> float:
        began = time.perf_counter()
        client.request(method, f"{url}/v1/{path}", **request).raise_for_status()
        return 1000 * (time.perf_counter() - began)

    texts = list(map(essays.of_words, words))
    for text in texts:
        milliseconds("POST", "feedback", json={"text": text})
    rows = []
    for language in LANGUAGES:
        options = {"language": language, "first_language": language}
        listed = milliseconds("GET", "lessons", params=options)
        lesson = median(milliseconds("GET", f"lessons/{one}", params=options) for one in lessons())
        small, large = (
            median(
                milliseconds("POST", "feedback", json={"text": text} | options) for _ in range(3)
            )
            for text in texts
        )
        rows.append(
            (
                language,
                *map(round, (small, large)),
                f"{large / small:.1f}",
                round(listed),
                f"{lesson:.1f}",
            )
        )
    columns = [f"{count:,} words" for count in words] + [
        "Ratio",
        "First list of lessons",
        "A lesson",
    ]
    print_table("Each language, ms, with the essay in the cache", ["", *columns], rows)
