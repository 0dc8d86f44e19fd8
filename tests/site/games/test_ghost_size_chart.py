"""The chart of Ghost's outcome by vocabulary size covers only the sizes that were solved."""

from itertools import combinations

import pytest

from tests.site.support import visit_page
from tests.support import run_query

MEASURE_CHART_SCRIPT = """(chart) => {
  const getBox = (element) => element.getBoundingClientRect();
  const findAll = (selector) => [...chart.querySelectorAll(selector)];
  return {
    labels: findAll("thead span").map((label) => [label.textContent, getBox(label).toJSON()]),
    leftGap: Math.min(
      ...findAll("tbody span").map((band) => getBox(band).left - getBox(band.parentNode).left),
    ),
  };
}"""


@pytest.mark.parametrize("width", [320, 1200])
def test_axis_spans_the_solved_sizes_with_legible_labels(site, new_page, width):
    page = new_page(viewport={"width": width, "height": 800})
    visit_page(page, site.url + "ghost/")
    changes = run_query(site.dataset, "from ghost_by_size where min_length = 4 order by size")
    chart = page.locator(".wl-bands:visible")
    layout = chart.evaluate(MEASURE_CHART_SCRIPT)
    texts, boxes = zip(*layout["labels"], strict=True)
    word_count = site.fetch_value("select count(*) from words")
    assert layout["leftGap"] == 0
    assert (texts[0], texts[-1]) == (f"{changes[0][1]:,}", f"{word_count:,}")
    assert all(a["right"] < b["left"] or a["top"] != b["top"] for a, b in combinations(boxes, 2))
    assert "logarithmic" in chart.locator("caption").inner_text()
    cells = page.locator(".wl-band-sizes td:first-child:visible").all_inner_texts()
    assert cells == [f"{size:,}" for _, size, *_ in changes]
